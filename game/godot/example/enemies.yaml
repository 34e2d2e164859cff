# Save this file while the game runs, and the enemies change.
version: 1
enemies:
  flanker:
    health: 40
    radius: 0.6
    flight: {max_speed: 10}
  rifleman:
    health: 50
