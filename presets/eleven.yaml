# Eleven a side, on a larger pitch. It is for the level `pitch`, and changes no other.
version: 1

pitch:
  length: 92
  width: 60
  goal_width: 7.3
  goal_height: 2.45
  area: 14
  half: 240
  restart_room: 8
  home: {formation: four_four_two, keeper_reach: 2.2}
  away: {formation: four_four_two, keeper_reach: 2.2}
