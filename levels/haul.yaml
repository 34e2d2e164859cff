version: 1
about: Drive an overheating core from station to station, with no map. Explore and mend bridges first.

bounds: {min: [-372, -40, -372], max: [372, 110, 372]}
voxel: 6

terrain:
  cell: 4
  layers:
    rolling: {type: noise, height: 16, wavelength: 130}
    highlands: {type: hill, at: [-230, 0, -280], radius: 230, height: 34}
    knoll: {type: hill, at: [-170, 0, 90], radius: 70, height: 14}
    dunes: {type: crater, at: [210, 0, 170], radius: 190, height: 9}
    tarn: {type: crater, at: [-50, 0, 165], radius: 46, height: 12}
    north_wall: {type: ridge, at: [0, 0, -385], length: 800, yaw: 90, radius: 50, height: 60, wander: 8}
    south_wall: {type: ridge, at: [0, 0, 375], length: 800, yaw: 90, radius: 55, height: 60, wander: 8}
    west_wall: {type: ridge, at: [-375, 0, 0], length: 800, radius: 55, height: 60, wander: 8}
    east_wall: {type: ridge, at: [375, 0, 0], length: 800, radius: 55, height: 60, wander: 8}
    # Level ground, so that each bridge is level.
    ravine_banks: {type: plateau, at: [40, 2, -20], radius: 54, edge: 50}
    gorge_banks: {type: plateau, at: [120, 3, -190], radius: 54, edge: 50}
    ravine: {type: canyon, at: [0, 0, -20], length: 720, yaw: 90, radius: 24, height: 24, wander: 5}
    gorge: {type: canyon, at: [120, 0, -150], length: 230, radius: 23, height: 22, wander: 4}
  surfaces:
    grass: {colour: "#7da05c", texture: grit, grip: 0.8, drag: 2.2, dust: 0.25}
    heather: {colour: "#9a7a9e", texture: grit, grip: 0.8, drag: 2.6, dust: 0.3}
    needles: {colour: "#56744c", texture: grit, grip: 0.75, drag: 2.8, dust: 0.3}
    sand: {colour: "#e0c486", texture: grit, grip: 0.5, drag: 4, dust: 1}
    snow: {colour: "#e4ecf6", texture: grit, grip: 0.45, drag: 3, dust: 0.9}
    mud: {colour: "#5e5046", texture: grit, grip: 0.4, drag: 7, dust: 0.5}
    stone: {colour: "#8f8884", texture: rock, grip: 0.9, drag: 1.5, dust: 0.1}
    gravel: {colour: "#b49a78", texture: grit, grip: 0.9, drag: 1.1, dust: 0.7, edged: true}
    tarmac: {colour: "#5c5e6c", texture: grit, grip: 1.1, dust: 0.05, edged: true}
  biomes:
    meadow:
      max_slope: 25
      above: -4
      below: 20
      scatter:
        bushes: {shape: bush, spacing: 17, size: 1.3, colour: "#8fb468"}
    moor: {surface: heather, above: 6, below: 22, max_slope: 25, cover: 0.6, patch: 120}
    woods:
      surface: needles
      above: -3
      below: 24
      max_slope: 26
      cover: 0.3
      patch: 110
      scatter:
        pines: {spacing: 11, size: 9}
    dunes:
      surface: sand
      below: -4
      scatter:
        boulders: {shape: rock, spacing: 34, size: 2.4, colour: "#c08a5c"}
    snowfield:
      surface: snow
      above: 22
      scatter:
        firs: {spacing: 26, size: 7, colour: "#9cc0c0"}
    riverbed: {surface: mud, below: -15}
    crags: {surface: stone, min_slope: 30}

x-roads:
  - &road {surface: tarmac, width: 9}
  - &track {surface: gravel, width: 8, grade: 13}
  - &bridge {bridge: true, width: 9}

map:
  nodes:
    landing: {at: [-250, 0, 250], radius: 15}
    three_ways: {at: [-130, 0, 215]}
    lookout: {at: [-170, 0, 90], radius: 12}
    mill: {at: [30, 0, 250], radius: 15}
    pond: {at: [-20, 0, 105]}
    sand_cross: {at: [125, 0, 175]}
    sawyard: {at: [255, 0, 250], radius: 12}
    quarry: {at: [215, 0, 75], radius: 15}
    south_rim: {at: [40, 0, 18], radius: 7}
    north_rim: {at: [40, 0, -58], radius: 7}
    cairn: {at: [-10, 0, -115]}
    pines: {at: [-125, 0, -120], radius: 15}
    camp: {at: [-270, 0, -95], radius: 12}
    observatory: {at: [-205, 0, -250], radius: 15}
    north_fork: {at: [25, 0, -200]}
    west_lip: {at: [83, 0, -190], radius: 7}
    east_lip: {at: [157, 0, -190], radius: 7}
    reactor: {at: [262, 0, -150], radius: 16}
  links:
    coast_road: {<<: *road, from: landing, to: three_ways, via: [[-205, 0, 254], [-165, 0, 236]]}
    mill_road: {<<: *road, from: three_ways, to: mill, via: [[-85, 0, 232], [-30, 0, 258]]}
    lookout_track: {<<: *track, from: three_ways, to: lookout, via: [[-128, 0, 170], [-142, 0, 125]]}
    pond_track: {<<: *track, from: lookout, to: pond, via: [[-120, 0, 78], [-65, 0, 84]]}
    mill_lane: {<<: *track, from: pond, to: sand_cross, via: [[25, 0, 135], [75, 0, 146]]}
    rim_track: {<<: *track, from: pond, to: south_rim, via: [[18, 0, 78], [38, 0, 48]]}
    dune_road: {<<: *road, from: mill, to: sand_cross, via: [[72, 0, 238], [106, 0, 210]]}
    yard_track: {<<: *track, from: sand_cross, to: sawyard, via: [[170, 0, 196], [208, 0, 238]]}
    quarry_road: {<<: *road, from: sand_cross, to: quarry, via: [[150, 0, 138], [192, 0, 112]]}
    rim_road: {<<: *road, from: quarry, to: south_rim, via: [[165, 0, 58], [100, 0, 70], [62, 0, 62], [44, 0, 42]]}
    ravine_bridge: {<<: *bridge, from: south_rim, to: north_rim}
    north_road: {<<: *road, from: north_rim, to: cairn, via: [[36, 0, -82], [18, 0, -104]]}
    pine_road: {<<: *road, from: cairn, to: pines, via: [[-50, 0, -122], [-88, 0, -112]]}
    camp_track: {<<: *track, from: pines, to: camp, via: [[-170, 0, -96], [-222, 0, -84]]}
    climb: {<<: *track, from: pines, to: observatory, via: [[-160, 0, -148], [-218, 0, -170], [-232, 0, -210]]}
    ridge_road: {<<: *road, grade: 12, from: observatory, to: north_fork, via: [[-150, 0, -262], [-90, 0, -244], [-35, 0, -212]]}
    cairn_track: {<<: *track, from: cairn, to: north_fork, via: [[-8, 0, -160]]}
    gorge_road: {<<: *road, from: north_fork, to: west_lip, via: [[56, 0, -191]]}
    gorge_bridge: {<<: *bridge, from: west_lip, to: east_lip}
    last_mile: {<<: *road, from: east_lip, to: reactor, via: [[195, 0, -190], [232, 0, -176]]}
    long_way: {<<: *track, from: north_fork, to: reactor, via: [[40, 0, -260], [75, 0, -308], [130, 0, -320], [215, 0, -306], [285, 0, -262], [296, 0, -200]]}

# Landmarks. Each stands on the ground, and is sunk a little in case that slopes.
prefabs:
  windmill:
    geometry:
      tower: {shape: cylinder, at: [0, 5, 0], size: [7, 14, 7], colour: "#efe6d2", texture: bricks}
      cap: {shape: cylinder, at: [0, 13, 0], size: [8, 2, 8], colour: "#c0483c"}
      sail: {at: [0, 14.5, 0], size: [20, 0.5, 2], turn: [0, 25, 0], colour: "#ffffff", texture: stripes}
      other_sail: {at: [0, 14.5, 0], size: [2, 0.5, 20], turn: [0, 25, 0], colour: "#ffffff", texture: stripes}
  mast:
    geometry:
      foot: {at: [0, 0, 0], size: [5, 4, 5], colour: "#8a8f9c"}
      pole: {at: [0, 9, 0], size: [1.2, 18, 1.2], colour: "#ff5a48", texture: stripes}
      dish: {shape: cylinder, at: [0, 17, 0], size: [7, 0.8, 7], turn: [25, 0, 0], colour: "#f2f2f2"}
  tanks:
    geometry:
      big: {shape: cylinder, at: [0, 2, 0], size: [10, 9, 10], colour: "#4aa3c8", texture: panels}
      small: {shape: cylinder, at: [9, 1, 4], size: [6, 7, 6], colour: "#f0c040", texture: panels}
  stones:
    geometry:
      north: {at: [0, 1, -4], size: [2.4, 8, 1.4], colour: "#d8d4cc"}
      west: {at: [-4, 1, 2], size: [2.4, 7, 1.4], turn: [0, 60, 6], colour: "#d8d4cc"}
      east: {at: [4, 1, 2], size: [2.4, 9, 1.4], turn: [5, -60, 0], colour: "#d8d4cc"}
  shed:
    geometry:
      walls: {at: [0, 0.5, 0], size: [8, 6, 13], colour: "#a8764a", texture: bricks, roof: "#c8503c"}
  crane:
    geometry:
      leg: {at: [0, 5, 0], size: [2, 14, 2], colour: "#f2c230", texture: stripes}
      jib: {at: [5, 12.5, 0], size: [22, 1.2, 1.6], colour: "#f2c230", texture: stripes}
  dome:
    geometry:
      drum: {shape: cylinder, at: [0, 1, 0], size: [15, 9, 15], colour: "#b8a8e0", texture: panels}
      top: {shape: cylinder, at: [0, 6.5, 0], size: [10, 2, 10], colour: "#f4f4f4"}
      glass: {shape: cylinder, at: [0, 9, 2], size: [2.5, 9, 2.5], turn: [50, 0, 0], colour: "#40486a"}

placed:
  harbour_tanks: {prefab: tanks, at: [-262, 0, 228], grounded: true}
  fork_stones: {prefab: stones, at: [-146, 0, 198], grounded: true}
  lookout_mast: {prefab: mast, at: [-184, 0, 80], grounded: true}
  the_mill: {prefab: windmill, at: [28, 0, 228], grounded: true}
  pond_shed: {prefab: shed, at: [-30, 0, 122], turn: [0, 60, 0], grounded: true}
  cross_mast: {prefab: mast, at: [142, 0, 166], grounded: true}
  yard_shed: {prefab: shed, at: [270, 0, 240], grounded: true}
  quarry_crane: {prefab: crane, at: [234, 0, 64], turn: [0, 150, 0], grounded: true}
  the_cairn: {prefab: stones, at: [-16, 0, -98], grounded: true}
  pine_lodge: {prefab: shed, at: [-118, 0, -142], turn: [0, 80, 0], grounded: true}
  camp_tanks: {prefab: tanks, at: [-286, 0, -108], grounded: true}
  the_dome: {prefab: dome, at: [-208, 0, -276], grounded: true}
  fork_mill: {prefab: windmill, at: [42, 0, -214], scale: 0.7, grounded: true}
  reactor_dome: {prefab: dome, at: [270, 0, -122], scale: 1.3, grounded: true}

starts:
  landing: {at: [-250, 20, 250]}
spawn_zones:
  south: {at: [-110, 25, 140], radius: 14}

textures:
  grit: {metres: 11, dark: "#d2d2d2"}

sky: {horizon: "#d8c0b0", shade: "#929cc8", sun_pitch: 50, fog: 700}

player:
  body: truck
  look: {model: truck, colour: "#f07830"}
  radius: 1
  sockets: null

encounter:
  win: {clear: false}

pins: [player.truck.grip, player.truck.drive, haul.core.endurance]

haul:
  stations: [landing, mill, quarry, pines, observatory, reactor]
  broken: [ravine_bridge, gorge_bridge]
  core: {endurance: 40}
  supplies:
    at_the_lookout: {at: [-174, 0, 96]}
    at_the_sawyard: {at: [260, 0, 255]}
    at_the_camp: {at: [-274, 0, -92]}
