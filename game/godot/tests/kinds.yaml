version: 1
enemies:
  # It shows at once whether it can see the player.
  eye: {extends: flanker, tree: eye, radius: 0.3, perception: {sight: {cone: 360}}}
  hound: {extends: rifleman, without: [squad], tree: hound}
  imp: {extends: flanker, tree: imp}
trees:
  eye:
    type: selector
    children:
      sees: {type: wait, when: sees_target, shows: sees}
      blind: {type: wait, shows: blind}
  hound: {type: chase, within: 2}
  imp:
    type: selector
    children:
      magic:
        type: sequence
        when: game.mana > 2
        children:
          cast: {type: game, action: blink, with: {far: 3}}
          gloat: {type: wait, shows: gloating, seconds: 9}
      sulk: {type: wait, shows: sulking}
