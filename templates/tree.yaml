# A behaviour tree. This tries it on a shipped kind, and each save of this file reloads it:
#   rookery range --preset NAME.yaml --spawn flanker=3 --set enemies.flanker.tree=NAME
# docs/trees.md explains conditions, and docs/nodes.md lists the actions.
version: 1

trees:
  NAME:
    # The first child that can run does, and is tried again on every tick.
    type: selector
    # Its nodes write these as a dollar and the name. A `subtree` node can give its own, by `with`.
    params: {courage: 0.3}
    children:
      flee:
        # These run in turn.
        type: sequence
        when: health < $courage and hurt_age < 1
        # It goes through with it, even when that stops being so.
        aborts: false
        cooldown: 10
        children:
          cry: {type: say, line: "Falling back! | I'm hit!"}
          run: {type: go, query: cover}
      attack:
        # These run together.
        type: parallel
        when: attacking
        children:
          position:
            # One of these, by its odds.
            type: random
            children:
              flank: {type: keep, query: flank, odds: 2, timeout: 6}
              close_in: {type: keep, query: close_in, timeout: 3}
          fire: {type: shoot}
      search: {type: subtree, tree: search, when: searching}
      patrol: {type: subtree, tree: patrol}
