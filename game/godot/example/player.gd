## WASD walks, the mouse or the arrows look, a click or Space shoots, and Ctrl crouches. O shows the overlays.
extends CharacterBody3D

const SPEED := 6.0
const GRAVITY := 20.0
const TURN_RATE := 2.0
const MOUSE_RATE := 0.003
const DAMAGE := 20.0
const RANGE := 100.0
const FULL_HEALTH := 300.0

@export var world: RookeryWorld
@export var hud: Label

var health := FULL_HEALTH

@onready var camera: Camera3D = $Camera
@onready var target: RookeryTarget = $RookeryTarget


func _ready() -> void:
	Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	target.hit.connect(_on_hit)


func _physics_process(delta: float) -> void:
	_look(Vector2(_axis(KEY_LEFT, KEY_RIGHT), _axis(KEY_UP, KEY_DOWN)) * TURN_RATE * delta)
	target.crouches = Input.is_key_pressed(KEY_CTRL)
	camera.position.y = 1.0 if target.crouches else 1.65
	var way := basis * Vector3(_axis(KEY_A, KEY_D), 0, _axis(KEY_W, KEY_S)).normalized()
	velocity = way * SPEED + Vector3.UP * (velocity.y - GRAVITY * delta)
	move_and_slide()
	var enemies := get_tree().get_node_count_in_group("enemies")
	hud.text = "Health %d    Enemies %d" % [health, enemies]


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		_look(event.relative * MOUSE_RATE)
	elif event is InputEventMouseButton and event.pressed:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
		shoot()
	elif event is InputEventKey and event.pressed and not event.echo:
		match event.keycode:
			KEY_SPACE:
				shoot()
			KEY_O:
				world.overlays = 0 if world.overlays else 7
			KEY_ESCAPE:
				Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


func shoot() -> void:
	target.make_noise(1.5)
	var from := camera.global_position
	var ray := PhysicsRayQueryParameters3D.create(from, from - camera.global_basis.z * RANGE)
	ray.exclude = [get_rid()]
	var hit := get_world_3d().direct_space_state.intersect_ray(ray)
	if hit and hit.collider.has_node("RookeryAgent"):
		hit.collider.get_node("RookeryAgent").damage_at(DAMAGE, hit.position, target)


func _on_hit(damage: float, _by: RookeryAgent) -> void:
	if health > 0 and health <= damage:
		get_tree().reload_current_scene.call_deferred()
	health -= damage
	target.health = health / FULL_HEALTH


func _look(turn: Vector2) -> void:
	rotate_y(-turn.x)
	camera.rotation.x = clampf(camera.rotation.x - turn.y, -1.4, 1.4)


func _axis(less: Key, more: Key) -> float:
	return float(Input.is_key_pressed(more)) - float(Input.is_key_pressed(less))
