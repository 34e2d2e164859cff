version: 1
about: A run on foot through a night city that turns on you, with falling towers, wall traps and swinging lamps.

bounds: {min: [-50, -8, -780], max: [290, 44, 30]}
voxel: 2
max_step: 0.5

x-blocks:
  - &slate {colour: "#b4c0e0", texture: lit_windows, roof: "#3c4260"}
  - &brick {colour: "#e8b49c", texture: lit_windows, roof: "#3c4260"}
  - &plum {colour: "#d4acdc", texture: lit_windows, roof: "#3c4260"}
  - &teal {colour: "#9cd8d4", texture: lit_windows, roof: "#3c4260"}
  - &road {colour: "#686c84", texture: panels}
  - &square {colour: "#8a8094", texture: bricks}
  - &bridge {colour: "#b09878", texture: bricks}
  - &brink {colour: "#ffb020", texture: neon}
  - &barrier {colour: "#f4f4f4", texture: stripes}
  - &girder {colour: "#6cc8ff", texture: stripes}
  - &van {colour: "#d8dce8", roof: "#8890a8"}
  - &taxi {colour: "#ffc83c", roof: "#8890a8"}
  - &sign {colour: "#7cffc0", texture: neon}
  - &ram {colour: "#ff7a3c", texture: stripes}
  - &tower
    colour: "#ffb0a0"
    texture: bricks
    topples:
      event: {trigger: [34, 2, 14], warning: 0.9, press: slide, burst: 15, burst_time: 1, stumble: 1}

geometry:
  water: {at: [120, -8, -415], size: [1400, 2, 1800], colour: "#24304c"}
  house_0: {<<: *brick, at: [0, 6, 18], size: [46, 28, 16]}
  house_1: {<<: *brick, at: [-15, 6, -6], size: [16, 28, 32]}
  house_2: {<<: *slate, at: [-15, 8, -38], size: [16, 32, 32]}
  house_3: {<<: *teal, at: [-15, 4, -71], size: [16, 24, 34]}
  house_4: {<<: *slate, at: [-15, 2, -104], size: [16, 20, 32]}
  house_5: {<<: *slate, at: [15, 8, -6], size: [16, 32, 32]}
  house_6: {<<: *plum, at: [15, 2, -38], size: [16, 20, 32]}
  house_7: {<<: *brick, at: [15, 10, -71], size: [16, 36, 34]}
  house_8: {<<: *plum, at: [15, 6, -104], size: [16, 28, 32]}
  van_1: {<<: *van, at: [5.5, 1, -14.5], size: [2.2, 2, 5]}
  hurdle_1: {<<: *barrier, at: [0, 0.6, -34.25], size: [14, 1.2, 0.5]}
  van_2: {<<: *van, at: [-5.5, 1, -50.5], size: [2.2, 2, 5]}
  girder_1: {<<: *girder, at: [0, 2.05, -62.5], size: [14, 1.9, 1]}
  street_1: {<<: *road, at: [0, -4, -39], size: [14, 8, 98]}
  brink_1: {<<: *brink, at: [0, -0.14, -87.81], size: [14, 0.33, 0.4]}
  brink_2: {<<: *brink, at: [0, -0.14, -91.69], size: [14, 0.33, 0.4]}
  street_2: {<<: *road, at: [0, -4, -105.75], size: [14, 8, 28.5]}
  house_9: {<<: *plum, at: [-15, 4, -142], size: [16, 24, 44]}
  house_10: {<<: *slate, at: [15, 6, -142], size: [16, 28, 44]}
  wall_1: {<<: *ram, at: [-13.6, 0.6, -142.5], size: [14, 1.2, 1], shoots: {offset: 13.6, event: {faster_than: 5}}}
  street_3: {<<: *road, at: [0, -4, -142], size: [14, 8, 44]}
  street_4: {<<: *road, at: [0, -4, -192], size: [14, 8, 56]}
  house_11: {<<: *plum, at: [15, 4, -176], size: [16, 24, 24]}
  house_12: {<<: *brick, at: [15, 6, -209], size: [16, 28, 22]}
  house_13: {<<: *plum, at: [23, 6, -193], size: [16, 28, 10]}
  footing_1: {<<: *road, at: [11, -4, -193], size: [8, 8, 10]}
  tower_1: {<<: *tower, at: [11, 15, -193], size: [8, 30, 10]}
  square_1: {<<: *square, at: [-19, -4, -192], size: [24, 8, 40]}
  house_14: {<<: *slate, at: [-19, 1, -168], size: [24, 18, 8]}
  house_15: {<<: *slate, at: [-19, 1, -216], size: [24, 18, 8]}
  house_16: {<<: *slate, at: [-39, 10, -178], size: [16, 36, 28]}
  house_17: {<<: *plum, at: [-39, 8, -206], size: [16, 32, 28]}
  house_18: {<<: *brick, at: [-15, 4, -235], size: [16, 24, 30]}
  house_19: {<<: *brick, at: [15, 8, -235], size: [16, 32, 30]}
  street_5: {<<: *road, at: [0, -4, -235], size: [14, 8, 30]}
  street_6: {<<: *road, at: [0, -4, -257], size: [14, 8, 14]}
  house_20: {<<: *plum, at: [-15, 6, -265], size: [16, 28, 30]}
  house_21: {<<: *brick, at: [0, 8, -272], size: [14, 32, 16]}
  sign_1: {<<: *sign, at: [-1.5, 5, -263.85], size: [5, 1, 0.3]}
  sign_2: {<<: *sign, at: [1.5, 5, -263.85], size: [1, 3.4, 0.3]}
  sign_3: {<<: *sign, at: [2.5, 5, -263.85], size: [1, 2.2, 0.3]}
  sign_4: {<<: *sign, at: [3.5, 5, -263.85], size: [1, 1, 0.3]}
  house_22: {<<: *plum, at: [25, 2, -272], size: [36, 20, 16]}
  house_23: {<<: *plum, at: [60, 2, -272], size: [34, 20, 16]}
  house_24: {<<: *plum, at: [25, 10, -242], size: [36, 36, 16]}
  house_25: {<<: *plum, at: [60, 10, -242], size: [34, 36, 16]}
  van_3: {<<: *van, at: [47.5, 1, -262.5], size: [5, 2, 2.2]}
  street_7: {<<: *road, at: [42, -4, -257], size: [70, 8, 14]}
  bridge_1: {<<: *bridge, at: [103, -0.3, -257], size: [52, 0.6, 4]}
  house_26: {<<: *teal, at: [144, 8, -272], size: [30, 32, 16]}
  house_27: {<<: *plum, at: [175, 8, -272], size: [32, 32, 16]}
  house_28: {<<: *teal, at: [206, 4, -272], size: [30, 24, 16]}
  house_29: {<<: *brick, at: [144, 6, -242], size: [30, 28, 16]}
  house_30: {<<: *plum, at: [175, 2, -242], size: [32, 20, 16]}
  house_31: {<<: *slate, at: [206, 2, -242], size: [30, 20, 16]}
  wall_2: {<<: *ram, at: [163.5, 2.25, -243.4], size: [14, 2.3, 1], turn: [0, -90, 0], shoots: {offset: 13.6, event: {faster_than: 5, press: slide}}}
  hurdle_2: {<<: *barrier, at: [189.25, 0.6, -257], size: [0.5, 1.2, 14]}
  van_4: {<<: *taxi, at: [207.5, 1, -251.5], size: [5, 2, 2.2]}
  street_8: {<<: *road, at: [175, -4, -257], size: [92, 8, 14]}
  street_9: {<<: *road, at: [228, -4, -257], size: [14, 8, 14]}
  house_32: {<<: *plum, at: [236, 6, -242], size: [30, 28, 16]}
  house_33: {<<: *brick, at: [243, 8, -257], size: [16, 32, 14]}
  sign_5: {<<: *sign, at: [234.85, 5, -255.5], size: [0.3, 1, 5]}
  sign_6: {<<: *sign, at: [234.85, 5, -258.5], size: [0.3, 3.4, 1]}
  sign_7: {<<: *sign, at: [234.85, 5, -259.5], size: [0.3, 2.2, 1]}
  sign_8: {<<: *sign, at: [234.85, 5, -260.5], size: [0.3, 1, 1]}
  house_34: {<<: *plum, at: [213, 10, -281], size: [16, 36, 34]}
  house_35: {<<: *teal, at: [243, 6, -281], size: [16, 28, 34]}
  street_10: {<<: *road, at: [228, -4, -281], size: [14, 8, 34]}
  street_11: {<<: *road, at: [228, -4, -326], size: [14, 8, 56]}
  house_36: {<<: *brick, at: [213, 4, -310], size: [16, 24, 24]}
  house_37: {<<: *slate, at: [213, 8, -343], size: [16, 32, 22]}
  house_38: {<<: *brick, at: [205, 8, -327], size: [16, 32, 10]}
  footing_2: {<<: *road, at: [217, -4, -327], size: [8, 8, 10]}
  tower_2: {<<: *tower, at: [217, 15, -327], size: [8, 30, 10]}
  square_2: {<<: *square, at: [247, -4, -326], size: [24, 8, 40]}
  house_39: {<<: *slate, at: [247, 1, -302], size: [24, 18, 8]}
  house_40: {<<: *slate, at: [247, 1, -350], size: [24, 18, 8]}
  house_41: {<<: *plum, at: [267, 4, -312], size: [16, 24, 28]}
  house_42: {<<: *plum, at: [267, 8, -340], size: [16, 32, 28]}
  house_43: {<<: *plum, at: [213, 10, -370], size: [16, 36, 32]}
  house_44: {<<: *brick, at: [213, 6, -403], size: [16, 28, 34]}
  house_45: {<<: *slate, at: [243, 2, -370], size: [16, 20, 32]}
  house_46: {<<: *brick, at: [243, 6, -403], size: [16, 28, 34]}
  wall_3: {<<: *ram, at: [241.6, 0.6, -374.5], size: [14, 1.2, 1], shoots: {offset: 13.6, event: {faster_than: 8}}}
  wall_4: {<<: *ram, at: [214.4, 2.25, -406.5], size: [14, 2.3, 1], shoots: {offset: 13.6, event: {faster_than: 5, press: slide}}}
  street_12: {<<: *road, at: [228, -4, -387], size: [14, 8, 66]}
  house_47: {<<: *brick, at: [213, 2, -438], size: [16, 20, 36]}
  house_48: {<<: *plum, at: [213, 4, -475], size: [16, 24, 38]}
  house_49: {<<: *plum, at: [243, 8, -438], size: [16, 32, 36]}
  house_50: {<<: *slate, at: [243, 2, -475], size: [16, 20, 38]}
  street_13: {<<: *road, at: [228, -4, -436], size: [14, 8, 32]}
  brink_3: {<<: *brink, at: [228, -0.14, -451.81], size: [14, 0.33, 0.4]}
  brink_4: {<<: *brink, at: [228, -0.14, -455.69], size: [14, 0.33, 0.4]}
  girder_2: {<<: *girder, at: [228, 2.05, -468.5], size: [14, 1.9, 1]}
  van_5: {<<: *taxi, at: [222.5, 1, -486.5], size: [2.2, 2, 5]}
  street_14: {<<: *road, at: [228, -4, -474.75], size: [14, 8, 38.5]}
  street_15: {<<: *road, at: [228, -4, -501], size: [14, 8, 14]}
  house_51: {<<: *plum, at: [243, 6, -509], size: [16, 28, 30]}
  house_52: {<<: *brick, at: [228, 8, -516], size: [14, 32, 16]}
  sign_9: {<<: *sign, at: [229.5, 5, -507.85], size: [5, 1, 0.3]}
  sign_10: {<<: *sign, at: [226.5, 5, -507.85], size: [1, 3.4, 0.3]}
  sign_11: {<<: *sign, at: [225.5, 5, -507.85], size: [1, 2.2, 0.3]}
  sign_12: {<<: *sign, at: [224.5, 5, -507.85], size: [1, 1, 0.3]}
  house_53: {<<: *slate, at: [206, 6, -486], size: [30, 28, 16]}
  house_54: {<<: *plum, at: [176, 2, -486], size: [30, 20, 16]}
  house_55: {<<: *plum, at: [206, 6, -516], size: [30, 28, 16]}
  house_56: {<<: *plum, at: [176, 4, -516], size: [30, 24, 16]}
  hurdle_3: {<<: *barrier, at: [206.75, 0.6, -501], size: [0.5, 1.2, 14]}
  street_16: {<<: *road, at: [206, -4, -501], size: [30, 8, 14]}
  brink_5: {<<: *brink, at: [191.19, -0.14, -501], size: [0.4, 0.33, 14]}
  brink_6: {<<: *brink, at: [187.31, -0.14, -501], size: [0.4, 0.33, 14]}
  street_17: {<<: *road, at: [174.25, -4, -501], size: [26.5, 8, 14]}
  bridge_2: {<<: *bridge, at: [129, -0.3, -501], size: [64, 0.6, 4]}
  house_57: {<<: *teal, at: [81, 10, -486], size: [32, 36, 16]}
  house_58: {<<: *slate, at: [49, 6, -486], size: [32, 28, 16]}
  house_59: {<<: *brick, at: [81, 8, -516], size: [32, 32, 16]}
  house_60: {<<: *plum, at: [49, 4, -516], size: [32, 24, 16]}
  wall_5: {<<: *ram, at: [60.5, 0.6, -487.4], size: [14, 1.2, 1], turn: [0, 90, 0], shoots: {offset: 13.6, event: {faster_than: 5}}}
  van_6: {<<: *taxi, at: [42.5, 1, -506.5], size: [5, 2, 2.2]}
  street_18: {<<: *road, at: [65, -4, -501], size: [64, 8, 14]}
  street_19: {<<: *road, at: [26, -4, -501], size: [14, 8, 14]}
  house_61: {<<: *plum, at: [18, 6, -486], size: [30, 28, 16]}
  house_62: {<<: *brick, at: [11, 8, -501], size: [16, 32, 14]}
  sign_13: {<<: *sign, at: [19.15, 5, -499.5], size: [0.3, 1, 5]}
  sign_14: {<<: *sign, at: [19.15, 5, -502.5], size: [0.3, 3.4, 1]}
  sign_15: {<<: *sign, at: [19.15, 5, -503.5], size: [0.3, 2.2, 1]}
  sign_16: {<<: *sign, at: [19.15, 5, -504.5], size: [0.3, 1, 1]}
  house_63: {<<: *teal, at: [11, 10, -522], size: [16, 36, 28]}
  house_64: {<<: *brick, at: [11, 6, -549], size: [16, 28, 26]}
  house_65: {<<: *slate, at: [41, 6, -522], size: [16, 28, 28]}
  house_66: {<<: *slate, at: [41, 8, -549], size: [16, 32, 26]}
  wall_6: {<<: *ram, at: [39.6, 2.25, -550.5], size: [14, 2.3, 1], shoots: {offset: 13.6, event: {faster_than: 8, press: slide}}}
  street_20: {<<: *road, at: [26, -4, -535], size: [14, 8, 54]}
  street_21: {<<: *road, at: [26, -4, -590], size: [14, 8, 56]}
  house_67: {<<: *brick, at: [41, 6, -574], size: [16, 28, 24]}
  house_68: {<<: *plum, at: [41, 6, -607], size: [16, 28, 22]}
  house_69: {<<: *slate, at: [49, 8, -591], size: [16, 32, 10]}
  footing_3: {<<: *road, at: [37, -4, -591], size: [8, 8, 10]}
  tower_3: {<<: *tower, at: [37, 15, -591], size: [8, 30, 10]}
  square_3: {<<: *square, at: [7, -4, -590], size: [24, 8, 40]}
  house_70: {<<: *slate, at: [7, 1, -566], size: [24, 18, 8]}
  house_71: {<<: *slate, at: [7, 1, -614], size: [24, 18, 8]}
  house_72: {<<: *brick, at: [-13, 8, -576], size: [16, 32, 28]}
  house_73: {<<: *brick, at: [-13, 2, -604], size: [16, 20, 28]}
  street_22: {<<: *road, at: [26, -4, -646], size: [14, 8, 56]}
  house_74: {<<: *slate, at: [11, 2, -630], size: [16, 20, 24]}
  house_75: {<<: *slate, at: [11, 4, -663], size: [16, 24, 22]}
  house_76: {<<: *brick, at: [3, 10, -647], size: [16, 36, 10]}
  footing_4: {<<: *road, at: [15, -4, -647], size: [8, 8, 10]}
  tower_4: {<<: *tower, at: [15, 15, -647], size: [8, 30, 10]}
  square_4: {<<: *square, at: [45, -4, -646], size: [24, 8, 40]}
  house_77: {<<: *slate, at: [45, 1, -622], size: [24, 18, 8]}
  house_78: {<<: *slate, at: [45, 1, -670], size: [24, 18, 8]}
  house_79: {<<: *slate, at: [65, 10, -632], size: [16, 36, 28]}
  house_80: {<<: *teal, at: [65, 10, -660], size: [16, 36, 28]}
  house_81: {<<: *brick, at: [11, 6, -687], size: [16, 28, 26]}
  house_82: {<<: *slate, at: [11, 2, -712], size: [16, 20, 24]}
  house_83: {<<: *plum, at: [11, 8, -737], size: [16, 32, 26]}
  house_84: {<<: *brick, at: [41, 8, -687], size: [16, 32, 26]}
  house_85: {<<: *brick, at: [41, 4, -712], size: [16, 24, 24]}
  house_86: {<<: *teal, at: [41, 8, -737], size: [16, 32, 26]}
  wall_7: {<<: *ram, at: [12.4, 0.6, -690.5], size: [14, 1.2, 1], shoots: {offset: 13.6, event: {faster_than: 5}}}
  street_23: {<<: *road, at: [26, -4, -694], size: [14, 8, 40]}
  brink_7: {<<: *brink, at: [26, -0.14, -713.81], size: [14, 0.33, 0.4]}
  brink_8: {<<: *brink, at: [26, -0.14, -717.69], size: [14, 0.33, 0.4]}
  street_24: {<<: *road, at: [26, -4, -733.75], size: [14, 8, 32.5]}
  house_end: {<<: *teal, at: [26, 6, -758], size: [46, 28, 16]}

starts:
  alley: {at: [0, 1.4, 0]}
spawn_zones:
  street: {at: [60, 4, -257], radius: 3}

sky: {zenith: "#05081e", horizon: "#2c2c5c", sun: "#a8bcf0", shade: "#8080b8", sun_yaw: 20, sun_pitch: 58, fog: 170, stars: 700, clouds: 6}

textures:
  lit_windows:
    start: {type: pattern, figure: tiles, cells: 6, joint: 0.45, grain: 0.02}
    size: 96
    metres: 18
    dark: "#000000"
    light: "#ffffff"
    glows: true
    steps:
      some_are_dark: {type: levels, black: -0.4, white: 1, gamma: 0.35}
      lamplight: {type: palette, colours: ["#2c3048", "#586088", "#b8a070", "#fff0b0"]}
  neon:
    start: {type: noise}
    dark: "#ffffff"
    glows: true

player:
  body: runner
  health: 100
  look: {colour: "#4de1ff"}
  runner: {armed: false, radius: 0.45, slides_from: 0}
  dodge: {cooldown: 0.9}

physics:
  # Light enough to push through, so that a fallen tower never shuts the street.
  debris: {pieces: 3, radius: 1.6, mass: 0.6, speed: 3}

encounter:
  win: {clear: false}

pins: [player.runner.sprint, player.runner.jump, gauntlet.windows]

gauntlet:
  abyss: -4
  checkpoints:
    market: {at: [0, 0, -110]}
    old_bank: {at: [0, 0, -240]}
    quay: {at: [69, 0, -257], yaw: -90, via: [[0, 0, -257]]}
    warehouses: {at: [137, 0, -257], yaw: -90}
    high_street: {at: [228, 0, -280], via: [[228, 0, -257]]}
    arcade: {at: [228, 0, -436]}
    locks: {at: [169, 0, -501], yaw: 90, via: [[228, 0, -501]]}
    tram_depot: {at: [89, 0, -501], yaw: 90}
    last_mile: {at: [26, 0, -522], via: [[26, 0, -501]]}
    daybreak: {at: [26, 0, -736], finish: true}
  lamps:
    lamp_1: {at: [33, 0, -257], yaw: -90, post: 6.6, phase: 0}
    lamp_2: {at: [55, 0, -257], yaw: -90, post: -6.6, phase: 0.4}
    lamp_3: {at: [89, 0, -257], yaw: -90, post: 6.6, phase: 0}
    lamp_4: {at: [103, 0, -257], yaw: -90, post: -6.6, phase: 0.3, period: 2.4}
    lamp_5: {at: [117, 0, -257], yaw: -90, post: 6.6, phase: 0.65, period: 3.1}
    lamp_6: {at: [149, 0, -501], yaw: 90, post: 6.6, phase: 0.1, period: 2.4}
    lamp_7: {at: [136, 0, -501], yaw: 90, post: -6.6, phase: 0.6}
    lamp_8: {at: [123, 0, -501], yaw: 90, post: 6.6, phase: 0.2, period: 2.2}
    lamp_9: {at: [109, 0, -501], yaw: 90, post: -6.6, phase: 0.8, period: 2.6}
