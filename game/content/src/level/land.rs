//! What a level says of its terrain, and of the places and roads on it.

use crate::declare::*;
use glam::Vec3;
use indexmap::IndexMap;

fn metres(default: f64, least: f64) -> Rule {
    number(default, least..=2000.0, "m")
}

fn yaw() -> Rule {
    number(0.0, -360.0..=360.0, "°")
}

records! {
    /// Ground that fills the bounds from side to side. It is made anew from these values, and nothing else holds it.
    pub struct Terrain {
        /// The distance between its heights.
        cell: f32 = number(4.0, 0.5..=64.0, "m"),
        /// Its height before any layer.
        base: f32 = number(0.0, -2000.0..=2000.0, "m"),
        /// What shapes it, in order. A layer's name seeds its noise.
        layers: IndexMap<String, Layer> = named::<Layer>(256),
        /// Kinds of ground. The first lies wherever no biome or road says otherwise.
        surfaces: IndexMap<String, Surface> = named::<Surface>(32),
        /// Rules for its surface and what stands on it. Where two hold, the later gives the surface.
        biomes: IndexMap<String, Biome> = named::<Biome>(32),
    }

    /// Rolling ground, everywhere.
    pub struct NoiseLayer {
        /// From its lowest to its highest.
        height: f32 = metres(10.0, 0.0),
        /// The width of its largest features.
        wavelength: f32 = metres(80.0, 2.0),
        /// Layers of ever finer detail.
        octaves: u32 = whole(3, 1..=6),
        /// Another seed gives other ground.
        seed: u32 = whole(1, 0..=9999),
    }

    /// A round stamp. A hill rises by its height, and a crater sinks by it inside a low rim.
    pub struct RoundStamp {
        /// Its middle. The Y is not used.
        at: Vec3 = position(),
        /// How far it reaches.
        radius: f32 = metres(30.0, 1.0),
        /// How much it raises or lowers the ground.
        height: f32 = metres(15.0, 0.0),
    }

    /// A long stamp. A ridge rises by its height, and a canyon sinks by it.
    pub struct LongStamp {
        /// Its middle. The Y is not used.
        at: Vec3 = position(),
        /// From end to end.
        length: f32 = metres(80.0, 0.0),
        /// At 0 it runs along Z.
        yaw: f32 = yaw(),
        /// How far it reaches to each side.
        radius: f32 = metres(15.0, 1.0),
        /// How much it raises or lowers the ground.
        height: f32 = metres(15.0, 0.0),
        /// How far it wanders from a straight line.
        wander: f32 = metres(0.0, 0.0),
    }

    /// Levels the ground.
    pub struct Plateau {
        /// The middle of its top.
        at: Vec3 = position(),
        /// The radius of its top.
        radius: f32 = metres(20.0, 1.0),
        /// The width of its sides.
        edge: f32 = metres(12.0, 0.1),
    }

    /// Raises the ground by a picture's lightness. The picture's top is towards -Z.
    pub struct HeightImage {
        /// A PNG or JPEG, from the level's folder.
        file: String = text("").required(),
        /// Its middle. The Y is not used.
        at: Vec3 = position(),
        /// Its width, the height of white, and its depth.
        size: Vec3 = vector([1.0; 3], 0.01..=10000.0, "m").required(),
        /// Its turn about Y.
        yaw: f32 = yaw(),
    }

    /// A kind of ground.
    pub struct Surface {
        /// Its colour in the window.
        colour: Colour = colour("#6f8a5e"),
        /// One of the tuning's `textures`.
        texture: Option<String> = text("").optional(),
        /// A walker's speed on it.
        pace: f32 = number(1.0, 0.1..=2.0, "×"),
        /// Multiplies a tyre's hold.
        grip: f32 = number(1.0, 0.05..=3.0, "×"),
        /// Multiplies what rolling costs a truck.
        drag: f32 = number(1.0, 0.0..=20.0, "×"),
        /// A road of it is drawn with sharp edges, and does not fade into the ground.
        edged: bool = flag(false),
        /// How much a tyre throws up and marks it.
        dust: f32 = number(0.4, 0.0..=1.0, ""),
    }

    /// It holds wherever all its rules do.
    pub struct Biome {
        /// The name of its surface. Without it, it only scatters.
        surface: Option<String> = text("").optional(),
        /// The lowest ground that it covers.
        above: f32 = number(-5000.0, -5000.0..=5000.0, "m"),
        /// The highest.
        below: f32 = number(5000.0, -5000.0..=5000.0, "m"),
        /// The gentlest slope that it covers.
        min_slope: f32 = number(0.0, 0.0..=90.0, "°"),
        /// The steepest.
        max_slope: f32 = number(90.0, 0.0..=90.0, "°"),
        /// Roughly the share of that ground that its patches cover.
        cover: f32 = number(1.0, 0.0..=1.0, ""),
        /// The width of a patch.
        patch: f32 = metres(60.0, 2.0),
        /// What stands in it. Nothing stands on a road or at a node.
        scatter: IndexMap<String, Scatter> = named::<Scatter>(8),
    }

    /// Things of one sort, strewn over a biome.
    pub struct Scatter {
        /// Trees and rocks are solid, and bushes are not.
        shape: Growth = choice(Growth::Tree),
        /// There is one to each square of this side.
        spacing: f32 = number(14.0, 1.0..=500.0, "m"),
        /// Their height. Each is up to a third larger or smaller.
        size: f32 = number(8.0, 0.2..=100.0, "m"),
        /// Their colour in the window.
        colour: Colour = colour("#3f7350"),
    }

    /// The level's places, and the ways between them.
    pub struct NodeMap {
        /// Places.
        nodes: IndexMap<String, MapNode> = named::<MapNode>(256),
        /// Ways between two nodes.
        links: IndexMap<String, Link> = named::<Link>(256),
        /// A picture that lies under the overlay, with its top towards -Z.
        sketch: Option<Sketch> = section::<Sketch>().optional(),
    }

    /// A place on the node map.
    pub struct MapNode {
        /// Where it is. On terrain it lies on the ground, whatever its Y.
        at: Vec3 = position(),
        /// The ground is levelled and cleared this far round it.
        radius: f32 = metres(8.0, 0.0),
    }

    /// A way between two nodes.
    pub struct Link {
        /// The name of a node.
        from: String = text("").required(),
        /// The name of another.
        to: String = text("").required(),
        /// Places that it bends at. Their Y is not used on terrain.
        via: Vec<Vec3> = list_of(position(), 32),
        /// The width of the road that is cut for it. At 0 it is only a line on the map.
        width: f32 = number(8.0, 0.0..=100.0, "m"),
        /// The steepest that the road may be. It cuts and fills to keep to this.
        grade: f32 = number(10.0, 0.5..=45.0, "°"),
        /// A straight deck joins its nodes, and the ground under that is left alone.
        bridge: bool = flag(false),
        /// The name of the road's surface.
        surface: Option<String> = text("").optional(),
    }

    /// A drawing or a reference picture.
    pub struct Sketch {
        /// A PNG or JPEG, from the level's folder.
        file: String = text("").required(),
        /// Its middle.
        at: Vec3 = position(),
        /// Its width and, last, its depth.
        size: Vec3 = vector([1.0; 3], 0.0..=10000.0, "m").required(),
    }
}

words! {
    pub enum Growth {
        Tree = "tree",
        Bush = "bush",
        Rock = "rock",
    }
}

variants! {
    pub enum Layer {
        Noise(NoiseLayer) = "noise",
        Hill(RoundStamp) = "hill",
        Crater(RoundStamp) = "crater",
        Ridge(LongStamp) = "ridge",
        Canyon(LongStamp) = "canyon",
        Plateau(Plateau) = "plateau",
        Image(HeightImage) = "image",
    }
}
