// For a mesh that is already in the world's coordinates. A software rasteriser spends most of a
// vertex's time on fetching its transform.

#import bevy_pbr::{forward_io::{Vertex, VertexOutput}, mesh_view_bindings::view}

@vertex
fn vertex(in: Vertex) -> VertexOutput {
    var out: VertexOutput;
    out.world_position = vec4(in.position, 1.0);
    out.position = view.clip_from_world * out.world_position;
    out.world_normal = in.normal;
    out.color = in.color;
#ifdef VERTEX_UVS_A
    out.uv = in.uv;
#endif
    return out;
}
