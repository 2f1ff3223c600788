// Each instance is a quad. The four vertices of a batch carry its transform, so a batch needs no binding of its own.

@group(0) @binding(0) var atlas: texture_2d<f32>;
@group(0) @binding(1) var filtered: sampler;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) texel: vec2f,
    @location(1) tint: vec4f,
}

@vertex
fn vertex(
    @builtin(vertex_index) index: u32,
    @location(0) scale_and_shift: vec4f,
    @location(1) place: vec4f,
    @location(2) source: vec4f,
    @location(3) color: vec4f,
    @location(4) angle: f32,
) -> Corner {
    let corner = vec2f(f32(index & 1u), f32((index >> 1u) & 1u));
    // An upright quad's edges are exact, or tiles would not meet.
    var at = place.xy + corner * place.zw;
    if angle != 0.0 {
        at = place.xy + place.zw / 2.0 + mat2x2f(cos(angle), sin(angle), -sin(angle), cos(angle)) * ((corner - 0.5) * place.zw);
    }
    let texel = source.xy + corner * source.zw;
    return Corner(vec4f(at * scale_and_shift.xy + scale_and_shift.zw, 0.0, 1.0), texel, vec4f(color.rgb * color.a, color.a));
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
    return textureSample(atlas, filtered, corner.texel / vec2f(textureDimensions(atlas))) * corner.tint;
}
