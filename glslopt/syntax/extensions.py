"""The extensions whose every type, function, variable and keyword is in our tables.

Under any other extension, names that the shader does not declare pass through untouched.
"""

from __future__ import annotations

from typing import Final

_BY_VENDOR: Final = {
    "ARB": """arrays_of_arrays compatibility compute_shader conservative_depth cull_distance
        derivative_control draw_buffers draw_instanced enhanced_layouts explicit_attrib_location
        explicit_uniform_location fragment_coord_conventions fragment_layer_viewport
        fragment_shader_interlock gpu_shader5 gpu_shader_fp64 gpu_shader_int64 post_depth_coverage
        sample_shading separate_shader_objects shader_atomic_counter_ops shader_atomic_counters
        shader_ballot shader_bit_encoding shader_clock shader_draw_parameters shader_group_vote
        shader_image_load_store shader_image_size shader_stencil_export
        shader_storage_buffer_object shader_subroutine shader_texture_image_samples
        shader_texture_lod shader_viewport_layer_array shading_language_420pack
        shading_language_include shading_language_packing tessellation_shader
        texture_cube_map_array texture_gather texture_multisample texture_query_levels
        texture_query_lod texture_rectangle uniform_buffer_object vertex_attrib_64bit
        viewport_array""",
    "EXT": """blend_func_extended buffer_reference buffer_reference2 buffer_reference_uvec2
        clip_cull_distance conservative_depth control_flow_attributes control_flow_attributes2
        demote_to_helper_invocation device_group draw_buffers frag_depth geometry_point_size
        geometry_shader gpu_shader5 multiview nonuniform_qualifier post_depth_coverage
        samplerless_texture_functions scalar_block_layout separate_shader_objects
        shader_16bit_storage shader_8bit_storage shader_atomic_float shader_atomic_int64
        shader_explicit_arithmetic_types shader_explicit_arithmetic_types_float16
        shader_explicit_arithmetic_types_float32 shader_explicit_arithmetic_types_float64
        shader_explicit_arithmetic_types_int16 shader_explicit_arithmetic_types_int32
        shader_explicit_arithmetic_types_int64 shader_explicit_arithmetic_types_int8
        shader_framebuffer_fetch shader_framebuffer_fetch_non_coherent shader_image_load_formatted
        shader_implicit_conversions shader_integer_mix shader_io_blocks
        shader_non_constant_global_initializers shader_subgroup_extended_types_float16
        shader_subgroup_extended_types_int16 shader_subgroup_extended_types_int64
        shader_subgroup_extended_types_int8 shader_texture_lod shadow_samplers
        tessellation_point_size tessellation_shader terminate_invocation texture_array
        texture_buffer texture_cube_map_array texture_shadow_lod""",
    "KHR": """blend_equation_advanced memory_scope_semantics shader_subgroup_arithmetic
        shader_subgroup_ballot shader_subgroup_basic shader_subgroup_clustered
        shader_subgroup_quad shader_subgroup_rotate shader_subgroup_shuffle
        shader_subgroup_shuffle_relative shader_subgroup_vote vulkan_glsl""",
    "OES": """EGL_image_external EGL_image_external_essl3 geometry_point_size geometry_shader
        gpu_shader5 sample_variables shader_image_atomic shader_io_blocks
        shader_multisample_interpolation standard_derivatives tessellation_point_size
        tessellation_shader texture_3D texture_buffer texture_cube_map_array
        texture_storage_multisample_2d_array""",
    "ANGLE": "base_vertex_base_instance clip_cull_distance multi_draw",
    "ARM": "shader_framebuffer_fetch shader_framebuffer_fetch_depth_stencil",
    "GOOGLE": "cpp_style_line_directive include_directive",
    "NV": "shader_noperspective_interpolation",
    "OVR": "multiview multiview2",
}


def unknown_extensions(extensions: set[str]) -> list[str]:
    """Those of `extensions` that we do not know in full, in alphabetical order."""
    unknown: list[str] = []
    for extension in sorted(extensions):
        vendor, _, name = extension.removeprefix("GL_").partition("_")
        if name not in _BY_VENDOR.get(vendor, "").split():
            unknown.append(extension)
    return unknown


def extension_notes(extensions: set[str]) -> tuple[str, ...]:
    """What to add to an error that an unknown extension might explain."""
    unknown = unknown_extensions(extensions)
    if not unknown:
        return ()
    return (f"this may belong to {' or '.join(unknown)}, which glslopt does not know in full",)
