## The addon's tests. `scripts/test-godot` runs them in a copy of the example project.
extends "res://tests/kit.gd"

## Between the player and an eye at `BEHIND`.
const BETWEEN := Vector3(0, 1, -6)
const BEHIND := Vector3(0, 1, -12)

var failures := 0
var checks := 0


func _initialize() -> void:
	await process_frame
	var wanted := OS.get_cmdline_user_args()
	for method in get_method_list():
		if method.name.begins_with("test_") and (wanted.is_empty() or wanted[0] in method.name):
			print(method.name)
			var before := checks
			await call(method.name)
			check(checks > before, "it checks something")
	print("%d failed" % failures)
	quit(mini(failures, 1))


func check(holds: bool, what: String) -> void:
	checks += 1
	if not holds:
		failures += 1
		print("  FAILED: ", what)


func test_three_nodes_give_a_flyer_that_comes_round_a_wall_at_any_physics_rate() -> void:
	for rate in [20, 144, 60]:
		Engine.physics_ticks_per_second = rate
		begin()
		solid(box(Vector3(14, 8, 1)), Vector3(0, 4, -6))
		var agent := enemy("flanker", BEHIND + Vector3.UP)
		var shots := []
		agent.fired.connect(func(_from, _velocity, damage, _weapon): shots.append(damage))
		world.make_noise(player.position, 5)
		var wall := AABB(Vector3(-7, 0, -6.5), Vector3(14, 8, 1))
		var is_clear := true
		for frame in rate * 20:
			await physics_frame
			is_clear = is_clear and not wall.has_point(agent.global_position)
		check(is_clear and hits > 0 and shots.size() >= hits, "at %d Hz, it hit %d times" % [rate, hits])


func screens() -> Dictionary:
	var sphere := SphereShape3D.new()
	sphere.radius = 2
	var capsule := CapsuleShape3D.new()
	capsule.radius = 1.5
	capsule.height = 5
	var cylinder := CylinderShape3D.new()
	cylinder.radius = 2
	cylinder.height = 4
	var cube := BoxMesh.new()
	cube.size = Vector3(4, 4, 1)
	var ridge := HeightMapShape3D.new()
	ridge.map_width = 5
	ridge.map_depth = 3
	ridge.map_data = [0, 0, 0, 0, 0, 3, 3, 3, 3, 3, -1, -1, -1, -1, -1]
	var plane := WorldBoundaryShape3D.new()
	plane.plane = Plane(Vector3.BACK, 0)
	var all := {}
	for shape: Shape3D in [box(cube.size), sphere, capsule, cylinder, cube.create_convex_shape(), cube.create_trimesh_shape(), ridge, plane]:
		all[shape.get_class()] = solid.bind(shape, BETWEEN)
	all["polygon"] = func() -> void:
		put(CollisionPolygon3D.new(), put(StaticBody3D.new(), scene, BETWEEN)).polygon = [Vector2(-3, -2), Vector2(3, -2), Vector2(0, 4)]
	all["scaled"] = func() -> void: solid(box(Vector3.ONE * 0.1), BETWEEN + Vector3.RIGHT).scale = Vector3.ONE * 40
	all["CSG"] = csg_wall
	all["GridMap"] = func() -> void:
		var grid := GridMap.new()
		grid.mesh_library = MeshLibrary.new()
		grid.mesh_library.create_item(0)
		grid.mesh_library.set_item_shapes(0, [box(Vector3(0.2, 4, 6)), Transform3D.IDENTITY])
		grid.set_cell_item(Vector3i(0, 0, -3), 0, grid.get_orthogonal_index_from_basis(Basis(Vector3.UP, PI / 2)))
		put(grid, scene)
	return all


func csg_wall() -> CSGBox3D:
	var wall := CSGBox3D.new()
	wall.size = Vector3(6, 4, 1)
	wall.use_collision = true
	return put(wall, scene, BETWEEN)


func sight_past(build: Callable) -> String:
	begin()
	build.call()
	var eye := enemy("eye", BEHIND)
	await play(1)
	return eye.state


func test_every_sort_of_collision_blocks_sight() -> void:
	var all := screens()
	for name: String in all:
		check(await sight_past(all[name]) == "blind", name)


func test_what_does_not_collide_blocks_nothing() -> void:
	var shape := box(Vector3(4, 4, 1))
	var all := {
		"an area": func() -> void: solid(shape, BETWEEN, Area3D.new()),
		"a disabled shape": func() -> void: solid(shape, BETWEEN).get_child(0).disabled = true,
		"no layer": func() -> void: solid(shape, BETWEEN).collision_layer = 0,
		"ignored": func() -> void: solid(shape, BETWEEN).add_to_group("rookery_ignore"),
		"CSG with no collision": func() -> void: csg_wall().use_collision = false,
		"a hole in CSG": func() -> void:
			var hole := CSGBox3D.new()
			hole.size = Vector3(2, 2, 2)
			hole.operation = CSGShape3D.OPERATION_SUBTRACTION
			put(hole, csg_wall()),
	}
	for name: String in all:
		check(await sight_past(all[name]) == "sees", name)


func test_a_door_follows_its_node_and_goes_with_it() -> void:
	for body: StaticBody3D in [AnimatableBody3D.new(), StaticBody3D.new()]:
		begin()
		var door := solid(box(Vector3(4, 4, 0.2)), BETWEEN, body)
		var eye := enemy("eye", BEHIND)
		var changes := [
			[func(): pass, "blind"],
			[func(): door.position.x = 6, "sees"],
			[func(): door.position.x = 1, "blind"],
			[func(): door.rotation.y = PI / 2, "sees"],
			[func(): door.rotation.y = 0, "blind"],
			[func(): door.get_child(0).disabled = true, "sees"],
			[func(): door.get_child(0).disabled = false, "blind"],
			[func(): door.free(), "sees"],
			[func(): solid(box(Vector3(4, 4, 1)), BETWEEN), "blind"],
		]
		var name := door.get_class()
		for index in changes.size():
			changes[index][0].call()
			await settle()
			await play(0.5)
			check(eye.state == changes[index][1], "%s, change %d" % [name, index])


func test_a_character_body_is_steered_round_a_wall_and_up_steps() -> void:
	begin()
	for step in 6:
		solid(box(Vector3(8 - step * 0.6, 0.18, 8 - step * 0.6)), Vector3(0, 0.09 + step * 0.18, 0))
	player.position.y = 2
	solid(box(Vector3(8, 3, 0.5)), Vector3(0, 1.5, -8))
	var body := CharacterBody3D.new()
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.3
	capsule.height = 1.8
	put(CollisionShape3D.new(), body, Vector3(0, 0.9, 0)).shape = capsule
	enemy("hound", Vector3(0, 0, -12), body)
	world.make_noise(player.position, 5)
	await play(12)
	check(body.position.slide(Vector3.UP).length() < 2.6 and absf(body.position.y - 1.08) < 0.1, str(body.position))


func test_a_character_body_is_stopped_by_what_only_godot_knows() -> void:
	begin()
	solid(box(Vector3(60, 30, 1)), BETWEEN).add_to_group("rookery_ignore")
	var body := CharacterBody3D.new()
	put(CollisionShape3D.new(), body).shape = SphereShape3D.new()
	var agent := enemy("saw", BEHIND, body)
	await play(6)
	check(body.position.z < -6 and body.position.z > -12 and hits == 0 and agent.state == "attacking", str(body.position))


func test_pause_stops_the_agents() -> void:
	begin()
	var agent := enemy("flanker", BEHIND)
	await play(1)
	paused = true
	await play(0.1)
	var place := agent.global_position
	await play(1)
	check(agent.global_position == place, "it stays")
	paused = false
	await play(2)
	check(agent.global_position != place, "it goes on")


func test_the_consoles_pause_holds_the_game() -> void:
	begin()
	await settle()
	world.command("pause")
	await play(0.1)
	check(paused, "the tree is paused")
	world.command("resume")
	await play(0.1)
	check(not paused, "the tree goes on")


func test_damage_kills_and_a_freed_node_leaves_the_fight() -> void:
	begin()
	var agents := [enemy("eye", BEHIND), enemy("eye", BEHIND + Vector3.RIGHT * 3), enemy("eye", BEHIND + Vector3.LEFT * 3)]
	var deaths := []
	agents[0].died.connect(func() -> void: deaths.append(world.command("agents")))
	await settle()
	agents[0].damage(1000)
	agents[1].get_parent().free()
	agents[2].get_parent().reparent(world)
	await play(0.2)
	check(deaths.size() == 1 and not is_instance_valid(agents[0]), "it died once, and was freed")
	check(world.command("agents").count("eye") == 1 and agents[2].id == 3, world.command("agents"))
	player.free()
	await play(0.5)
	check(agents[2].state == "blind", "the player has gone")


func test_a_player_who_outlives_a_scene_is_fought_in_the_next() -> void:
	begin()
	world.link = "rookery-godot-test"
	await settle()
	var kept := player
	kept.reparent(root)
	await play(0.1)
	begin()
	world.link = "rookery-godot-test"
	player.free()
	var eye := enemy("eye", BEHIND)
	await play(1)
	check(eye.state == "sees", eye.state)
	kept.free()


func test_an_agent_enters_with_no_collision_or_outside_it() -> void:
	begin(false)
	enemy("flanker", BEHIND)
	await play(10)
	check(hits > 0, "it fights in open air")
	begin()
	await settle()
	var far := enemy("eye", Vector3(120, 50, 0))
	await settle()
	await play(0.5)
	check(far.id > 0 and far.global_position.distance_to(Vector3(120, 50, 0)) < 1, str(far.global_position))


func test_the_consoles_spawns_get_their_scenes_or_a_stand_in() -> void:
	begin()
	world.scenes["flanker"] = load("res://flyer.tscn")
	var made := {}
	world.spawned.connect(func(agent: RookeryAgent) -> void: made[agent.kind] = agent.get_parent().get_class())
	world.command("spawn flanker=1,saw=1 at 5,5,-10")
	await settle()
	await play(0.5)
	check(made == {"flanker": "AnimatableBody3D", "saw": "MeshInstance3D"}, str(made))
	world.command("despawn all")
	await play(0.2)
	check(world.get_child_count() == 0, "their nodes are freed")


func test_a_script_gives_a_fact_and_does_an_action() -> void:
	begin()
	var imp := enemy("imp", BEHIND)
	imp.action_began.connect(func(action: String, _at: Vector3, values: Dictionary) -> void: imp.finish_action(action, values.far == "3"))
	await play(0.5)
	check(imp.state == "sulking", imp.state)
	imp.set_fact("mana", 3)
	await play(0.2)
	check(imp.state == "gloating", imp.state)


func test_kinds_are_listed_with_those_of_the_presets() -> void:
	begin()
	var kind: Dictionary = enemy("eye", BEHIND).get_property_list().filter(func(it): return it.name == "kind")[0]
	check("rifleman" in kind.hint_string and "hound" in kind.hint_string, kind.hint_string)


func test_in_the_example_both_kinds_hit_the_player_and_can_be_shot() -> void:
	if scene:
		scene.free()
	scene = load("res://yard.tscn").instantiate()
	scene.get_node("RookeryWorld").link = ""
	root.add_child(scene)
	player = scene.get_node("Player")
	player.health = 1e6
	var kinds := {}
	player.target.hit.connect(func(_damage: float, by: RookeryAgent) -> void: kinds[by.kind if by else "flanker"] = true)
	player.shoot()
	await play(25)
	check(kinds.size() == 2, "both kinds hit the player: %s" % kinds)
	for attempt in 400:
		for other: Node3D in get_nodes_in_group("enemies").slice(attempt % 2):
			player.camera.look_at(other.get_node("Shape").global_position + Vector3.UP * 0.4)
			player.shoot()
		await play(0.25)
	check(get_node_count_in_group("enemies") < 2, "%d are left" % get_node_count_in_group("enemies"))
