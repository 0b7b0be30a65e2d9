# Shows a workload's level.json in Godot 3, and prints each frame's time. run.py sets the BENCH_ variables.
extends SceneTree

var folder := OS.get_environment("BENCH_FOLDER")
var eye := OS.get_environment("BENCH_CAMERA").split_floats(",")
var frames := int(OS.get_environment("BENCH_FRAMES"))
var picture := OS.get_environment("BENCH_PICTURE")
var camera := Camera.new()
var frame := 0
var last_usec := 0


func vector(values: Array) -> Vector3:
	return Vector3(values[0], values[1], values[2])


func color(values: Array) -> Color:
	return Color(values[0], values[1], values[2])


func make_mesh(source: Dictionary) -> ArrayMesh:
	var tool := SurfaceTool.new()
	tool.begin(Mesh.PRIMITIVE_TRIANGLES)
	for i in source.positions.size():
		tool.add_normal(vector(source.normals[i]))
		tool.add_uv(Vector2(source.uvs[i][0], 1 - source.uvs[i][1]))
		tool.add_vertex(vector(source.positions[i]))
	source.indices.invert()  # Godot's front faces run clockwise.
	for index in source.indices:
		tool.add_index(index)
	return tool.commit()


# Lambert and Blinn, which Firsthand uses too, and which cost Godot less than its defaults.
func make_material(thing: Dictionary, roughness: float) -> SpatialMaterial:
	var material := SpatialMaterial.new()
	if thing.texture:
		var image := Image.new()
		image.load(thing.texture if thing.texture.is_abs_path() else folder.plus_file(thing.texture))
		material.albedo_texture = ImageTexture.new()
		material.albedo_texture.create_from_image(image, Texture.FLAG_MIPMAPS | Texture.FLAG_REPEAT | Texture.FLAG_FILTER)
	material.albedo_color = color(thing.color)
	material.roughness = roughness
	material.params_diffuse_mode = SpatialMaterial.DIFFUSE_LAMBERT
	material.params_specular_mode = SpatialMaterial.SPECULAR_BLINN if roughness < 1 else SpatialMaterial.SPECULAR_DISABLED
	return material


func add_things(level: Dictionary) -> void:
	var meshes := {}
	var materials := {}
	for name in level.meshes:
		meshes[name] = make_mesh(level.meshes[name])
	for thing in level.things:
		var look := str(thing.texture, thing.color)
		if not materials.has(look):
			materials[look] = make_material(thing, level.roughness)
		var instance := MeshInstance.new()
		instance.mesh = meshes[thing.mesh]
		instance.material_override = materials[look]
		instance.translation = vector(thing.position)
		instance.rotation_degrees.y = thing.yaw
		instance.scale = vector(thing.scale)
		root.add_child(instance)


func add_light(level: Dictionary) -> void:
	var sun := DirectionalLight.new()
	sun.transform = Transform().looking_at(vector(level.sun), Vector3.UP)
	# One shadow map over the level, which is what Firsthand needs for it, and cheaper than Godot's usual four.
	sun.shadow_enabled = level.effects
	sun.directional_shadow_mode = DirectionalLight.SHADOW_ORTHOGONAL
	sun.directional_shadow_max_distance = 30
	root.add_child(sun)
	for source in level.lamps:
		var lamp := OmniLight.new()
		lamp.translation = vector(source.position)
		lamp.light_color = color(source.color)
		lamp.omni_range = source.range
		lamp.light_energy = 2.3  # These two come nearest to the inverse square.
		lamp.omni_attenuation = 3.3
		root.add_child(lamp)
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = color(level.background)
	camera.environment.ambient_light_color = color(level.ambient)
	camera.environment.glow_enabled = level.effects


func _initialize() -> void:
	var file := File.new()
	file.open(folder.plus_file("level.json"), File.READ)
	var level: Dictionary = parse_json(file.get_as_text())
	add_things(level)
	add_light(level)
	camera.fov = 70
	camera.far = 1000
	camera.translation = vector(eye)
	root.add_child(camera)


# Each call comes before a frame is drawn, and the one in which it quits still draws.
func _idle(_delta: float) -> bool:
	var now := OS.get_ticks_usec()
	if frame > 0:
		print("frame_ms ", (now - last_usec) / 1000.0)
	last_usec = now
	frame += 1
	var sway := 0.0 if picture and frame == frames - 1 else sin(frame * 0.108)
	camera.rotation_degrees = Vector3(eye[4], eye[3] + sway, 0)
	if picture and frame == frames:
		var image := root.get_texture().get_data()
		image.flip_y()
		image.save_png(picture)
	if frame == frames:
		quit()
	return false
