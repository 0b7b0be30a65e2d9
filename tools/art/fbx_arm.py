"""Makes tests/models/arm.fbx: a post 2 m high whose upper half bends to the level in a second.

Run it with: blender --background --python tools/art/fbx_arm.py
"""

import math
from pathlib import Path

import bpy  # type: ignore

bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.render.fps, scene.frame_start, scene.frame_end = 30, 0, 30

bpy.ops.object.armature_add()
armature = bpy.context.object
bpy.ops.object.mode_set(mode="EDIT")
bones = armature.data.edit_bones
bones[0].name = "base"
for height, name in enumerate(["elbow", "tip"], start=1):
    bone = bones.new(name)
    bone.head, bone.tail, bone.parent = (0, 0, height), (0, 0, height + 1), bones[height - 1]
bpy.ops.object.mode_set(mode="OBJECT")

bpy.ops.mesh.primitive_cube_add(size=1)
post = bpy.context.object
groups = [post.vertex_groups.new(name=name) for name in ["base", "elbow"]]
for vertex in post.data.vertices:
    x, y, z = vertex.co
    vertex.co = (x * 0.2, y * 0.2, z * 2 + 1)
    groups[z > 0].add([vertex.index], 1, "REPLACE")
post.parent = armature
post.modifiers.new("skin", "ARMATURE").object = armature

elbow = armature.pose.bones["elbow"]
elbow.rotation_mode = "XYZ"
for frame, angle in [(0, 0), (30, math.pi / 2)]:
    elbow.rotation_euler = (0, 0, angle)
    elbow.keyframe_insert("rotation_euler", frame=frame)
armature.animation_data.action.name = "bend"
scene.frame_set(0)

bpy.ops.export_scene.fbx(filepath=str(Path(__file__).parents[2] / "tests/models/arm.fbx"), add_leaf_bones=False)
