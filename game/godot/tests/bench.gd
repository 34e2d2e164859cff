## What 200 agents cost a physics frame: all that the addon does, in a fight among pillars and crates.
extends "res://tests/kit.gd"

const AGENTS := 200
const FRAMES := 1800

var began := 0
var costs: Array[int] = []


func _initialize() -> void:
	await process_frame
	# Handlers run in the order in which they were connected, so the world's lies between these two.
	physics_frame.connect(func() -> void: began = Time.get_ticks_usec())
	for case in [["flanker", false], ["rifleman", false], ["flanker", true], ["rifleman", true]]:
		await measure(case[0], case[1])
	quit()


func measure(kind: String, is_a_character: bool) -> void:
	begin(false)
	solid(box(Vector3(120, 1, 120)), Vector3(0, -0.5, 0))
	for index in 60:
		var size := Vector3(3, 14, 3) if index % 3 == 0 else Vector3(2.4, 1.1, 1)
		solid(box(size), Vector3(8 + index * 0.7, size.y / 2, 0).rotated(Vector3.UP, index * 2.4))
	for index in AGENTS:
		var body := Node3D.new()
		if is_a_character:
			body.free()
			body = CharacterBody3D.new()
			var shape := CapsuleShape3D.new()
			shape.radius = 0.28
			shape.height = 1.8 if kind == "rifleman" else 0.6
			put(CollisionShape3D.new(), body).shape = shape
		var height := 1 if kind == "rifleman" else 6
		enemy(kind, Vector3(15 + index * 0.15, height, 0).rotated(Vector3.UP, index * 2.4 + 1), body)
	await settle()
	costs.clear()
	var note := func() -> void: costs.append(Time.get_ticks_usec() - began)
	physics_frame.connect(note)
	for frame in FRAMES:
		player.position = Vector3(5, 1, 0).rotated(Vector3.UP, frame / 100.0)
		if frame % 120 == 0:
			world.make_noise(player.position, 5)
		await physics_frame
	physics_frame.disconnect(note)
	costs.sort()
	var mean: float = costs.reduce(func(sum: int, cost: int) -> int: return sum + cost) / 1000.0 / costs.size()
	var slow := costs[int(costs.size() * 0.99)] / 1000.0
	var node := "CharacterBody3D" if is_a_character else "Node3D"
	print("%d of %s, as %s: %.2f ms a frame, and %.2f ms at the 99th percentile; %d hits" % [AGENTS, kind, node, mean, slow, hits])
