//! The window's painter: one write and one pass a frame, on ggez's device. Its canvas makes buffers for every mesh.
//!
//! It blends sRGB bytes as they are, like the CPU painter and like the web, where modders get their colours from. So
//! the scene goes to a plain texture, whose bytes are then copied to a picture of the kind that the window wants.

use std::rc::{Rc, Weak};

use ggez::GameResult;
use ggez::graphics::{GraphicsContext, Image};
use rustc_hash::FxHashMap;
use wgpu::{TextureFormat, TextureUsages};

use crate::render::{Atlas, Quad, Rect, Scene};

const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
/// The bytes of a quad, and of the four vertices of a batch.
const QUAD: usize = 40;
const BATCH: usize = 64;
const MIN_BUFFER_BYTES: usize = 8 << 20;

pub struct GpuRenderer {
    pipeline: wgpu::RenderPipeline,
    atlas: wgpu::Texture,
    bindings: wgpu::BindGroup,
    /// What is drawn on, and what is shown.
    target: Option<(wgpu::TextureView, Image)>,
    /// Meshes are added to its end, and when it is full it starts again.
    buffer: wgpu::Buffer,
    used: usize,
    /// Each mesh's first quad there, by its address. The `Weak` keeps the address from being reused.
    meshes: FxHashMap<*const Vec<Quad>, (Weak<Vec<Quad>>, u32)>,
    bytes: Vec<u8>,
}

fn texture(device: &wgpu::Device, [width, height]: [u32; 2], usage: TextureUsages) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage,
        view_formats: &[],
    })
}

fn buffer(device: &wgpu::Device, bytes: usize) -> wgpu::Buffer {
    let usage = wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor { label: None, size: bytes as u64, usage, mapped_at_creation: false })
}

fn pipeline(device: &wgpu::Device) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("quads.wgsl"));
    let batches = wgpu::VertexBufferLayout {
        array_stride: BATCH as u64 / 4,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x4],
    };
    let quads = wgpu::VertexBufferLayout {
        array_stride: QUAD as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![1 => Float32x4, 2 => Float32x4, 3 => Unorm8x4, 4 => Float32],
    };
    let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    let targets = &[Some(wgpu::ColorTargetState { format: FORMAT, blend, write_mask: wgpu::ColorWrites::ALL })];
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[batches, quads],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets,
        }),
        primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

impl GpuRenderer {
    pub fn new(graphics: &GraphicsContext) -> Self {
        let (device, filter) = (&graphics.wgpu().device, wgpu::FilterMode::Linear);
        let atlas = texture(device, [Atlas::SIDE; 2], TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST);
        let (pipeline, view) = (pipeline(device), atlas.create_view(&Default::default()));
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: filter,
            min_filter: filter,
            ..Default::default()
        });
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) },
                wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(&sampler) },
            ],
        });
        let (buffer, (meshes, bytes)) = (buffer(device, MIN_BUFFER_BYTES), Default::default());
        Self { pipeline, atlas, bindings, target: None, buffer, used: 0, meshes, bytes }
    }

    /// Makes ready for the window's present size, which the next scene must have.
    pub fn fit(&mut self, graphics: &GraphicsContext) -> [u32; 2] {
        let size_of = |image: &Image| [image.width(), image.height()];
        let size @ [width, height] = size_of(graphics.frame());
        if self.target.as_ref().is_none_or(|(_, shown)| size_of(shown) != size) {
            let drawn =
                texture(&graphics.wgpu().device, size, TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC);
            let format = if graphics.surface_format().is_srgb() { FORMAT.add_srgb_suffix() } else { FORMAT };
            let shown = Image::from_pixels(graphics, &vec![0; (width * height * 4) as usize], format, width, height);
            self.target = Some((drawn.create_view(&Default::default()), shown));
        }
        size
    }

    pub fn paint(&mut self, graphics: &mut GraphicsContext, scene: &Scene, atlas: &mut Atlas) -> GameResult {
        let (device, queue) = (&graphics.wgpu().device, &graphics.wgpu().queue);
        self.upload_atlas(queue, atlas);
        let transforms = self.upload_batches(device, queue, scene);
        let Some((drawn, shown)) = &self.target else { return Ok(()) };

        let mut encoder = device.create_command_encoder(&Default::default());
        let [r, g, b, _] = scene.background.premultiplied().map(f64::from);
        let ops = wgpu::Operations {
            load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }),
            store: wgpu::StoreOp::Store,
        };
        let color_attachments =
            &[Some(wgpu::RenderPassColorAttachment { view: drawn, depth_slice: None, resolve_target: None, ops })];
        let mut pass =
            encoder.begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..Default::default() });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.set_vertex_buffer(0, self.buffer.slice(transforms..));
        pass.set_vertex_buffer(1, self.buffer.slice(..));
        let mut clip = Rect::default();
        for (vertex, batch) in (0..).step_by(4).zip(&scene.batches) {
            if std::mem::replace(&mut clip, batch.clip) != clip {
                pass.set_scissor_rect(clip.x as u32, clip.y as u32, clip.width as u32, clip.height as u32);
            }
            let first = self.meshes[&Rc::as_ptr(&batch.quads)].1;
            pass.draw(vertex..vertex + 4, first..first + batch.quads.len() as u32);
        }
        drop(pass);
        let (from, to) = (drawn.texture(), shown.wgpu().texture());
        encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
        queue.submit([encoder.finish()]);
        graphics.present(shown)
    }

    /// Writes the batches' transforms, and any mesh that is new. Returns where the transforms are.
    fn upload_batches(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, scene: &Scene) -> u64 {
        let most = scene.batches.iter().map(|batch| BATCH + QUAD * batch.quads.len()).sum::<usize>() + QUAD;
        if self.used + most > self.buffer.size() as usize {
            if 2 * most > self.buffer.size() as usize {
                self.buffer = buffer(device, 4 * most);
            }
            (self.used, self.meshes) = Default::default();
        }
        self.meshes.retain(|_, (quads, _)| quads.strong_count() > 0);

        let (start, bytes, [width, height]) = (self.used, &mut self.bytes, scene.size.map(|side| side as f32 / 2.0));
        let add = |bytes: &mut Vec<u8>, numbers: [f32; 4]| {
            bytes.extend_from_slice(numbers.map(f32::to_ne_bytes).as_flattened())
        };
        bytes.clear();
        for transform in scene.batches.iter().flat_map(|batch| [batch.transform; 4]) {
            let (scale, [x, y]) = (transform.scale, transform.shift);
            add(bytes, [scale / width, -scale / height, x / width - 1.0, 1.0 - y / height]);
        }
        bytes.resize(bytes.len().next_multiple_of(QUAD), 0);
        for batch in &scene.batches {
            self.meshes.entry(Rc::as_ptr(&batch.quads)).or_insert_with(|| {
                let first = (start + bytes.len()) / QUAD;
                for Quad { place, source, color, angle } in batch.quads.iter() {
                    [place, source].into_iter().for_each(|it| add(bytes, [it.x, it.y, it.width, it.height]));
                    bytes.extend_from_slice([color.0, angle.to_ne_bytes()].as_flattened());
                }
                (Rc::downgrade(&batch.quads), first as u32)
            });
        }
        queue.write_buffer(&self.buffer, start as u64, bytes);
        self.used += bytes.len();
        start as u64
    }

    fn upload_atlas(&self, queue: &wgpu::Queue, atlas: &mut Atlas) {
        let Some(rows) = atlas.take_changed_rows() else { return };
        let mut destination = self.atlas.as_image_copy();
        destination.origin.y = rows.start;
        let bytes_per_row = Atlas::SIDE * 4;
        let layout = wgpu::TexelCopyBufferLayout {
            offset: u64::from(rows.start * bytes_per_row),
            bytes_per_row: Some(bytes_per_row),
            rows_per_image: None,
        };
        let size = wgpu::Extent3d { width: Atlas::SIDE, height: rows.end - rows.start, depth_or_array_layers: 1 };
        queue.write_texture(destination, atlas.pixels(), layout, size);
    }
}
