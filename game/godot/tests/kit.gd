## What the addon's tests and its benchmark build their scenes from.
extends SceneTree

const PRESET := "res://tests/kinds.yaml"

var scene: Node3D
var world: RookeryWorld
var player: Node3D
var hits := 0


## A new scene with a world and a player, who stands at the origin.
func begin(has_a_floor := true) -> void:
	if scene:
		scene.free()
	scene = put(Node3D.new(), root)
	world = RookeryWorld.new()
	world.presets = [PRESET]
	scene.add_child(world)
	player = put(Node3D.new(), scene, Vector3(0, 1, 0))
	hits = 0
	put(RookeryTarget.new(), player).hit.connect(func(_damage: float, _by: RookeryAgent) -> void: hits += 1)
	if has_a_floor:
		solid(box(Vector3(50, 1, 50)), Vector3(0, -0.5, 0))


func put(node: Node3D, parent: Node, at := Vector3.ZERO) -> Node3D:
	node.position = at
	parent.add_child(node)
	return node


func box(size: Vector3) -> BoxShape3D:
	var shape := BoxShape3D.new()
	shape.size = size
	return shape


func solid(shape: Shape3D, at: Vector3, body: CollisionObject3D = null) -> Node3D:
	body = body if body else StaticBody3D.new()
	put(CollisionShape3D.new(), body).shape = shape
	return put(body, scene, at)


## It faces +Z.
func enemy(kind: String, at: Vector3, body: Node3D = null) -> RookeryAgent:
	body = body if body else Node3D.new()
	body.rotation.y = PI
	var agent := RookeryAgent.new()
	agent.kind = kind
	body.add_child(agent)
	put(body, scene, at)
	return agent


func play(seconds: float) -> void:
	for frame in roundi(seconds * Engine.physics_ticks_per_second):
		await physics_frame


func settle() -> void:
	await play(0.5)
	while not world.is_ready():
		await physics_frame
