# A kind of enemy. `rookery depot --preset NAME.yaml --spawn NAME=3` tries it, and each save of this file reloads it.
# docs/new-kind.md builds several, and docs/tunables.md lists every key.
version: 1

enemies:
  NAME:
    # The habit of the player's that it punishes. The spawner shows this.
    exploits: standing still
    # `person` walks. For one that flies, write `flyer` and drop `height`.
    frame: person
    radius: 0.3
    height: 1.8
    tree: NAME
    health: 60
    look: {colour: "#7dff6b"}
    perception: {sight: {range: 45, cone: 140}}
    flight: {max_speed: 4.5, acceleration: 20, braking: 30, turn_rate: 540, arrival: [[0, 0.15], [1, 1]], separation: 0.3}
    aim: {burst: 3, telegraph: 0.5}
    weapon: {damage: 5, speed: 80, range: 35, radius: 0.08, cooldown: 1.2}
    melee: {damage: 20}
    # Numbers, and places or agents, that its tree can note.
    blackboard: {}
    marks: []

trees:
  NAME:
    # The first child that can run does.
    type: selector
    children:
      attack:
        type: selector
        when: attacking
        children:
          strike: {type: melee}
          hide: {type: go, query: firing_cover, when: health < 0.4 and seen, aborts: false, cooldown: 6}
          shoot:
            # These run together.
            type: parallel
            children:
              position:
                type: selector
                children:
                  keep_range: {type: keep, query: stand_off}
                  close_in: {type: chase}
              fire: {type: shoot}
      search: {type: subtree, tree: search, when: searching}
      patrol: {type: subtree, tree: patrol}
