//! A folder of images, with one subfolder per class.

use std::path::{Path, PathBuf};

use super::picture::Picture;
use crate::data::{Column, DataSpec, ImageShape, Table};
use crate::error::{Error, Result, fail};
use crate::limits;
use crate::notice::{Code, Notice};
use crate::system::files;
use crate::words::{counted, message, names};

const DEFAULT_SIZE: [usize; 2] = [32, 32];
const DEEPEST_FOLDER: usize = 4;

pub fn is_image(path: &Path) -> bool {
    files::has_extension(
        path,
        &["png", "jpg", "jpeg", "tif", "tiff", "bmp", "pgm", "ppm"],
    ) && path.is_file()
}

pub fn pixel_columns(shape: ImageShape) -> Vec<Column> {
    let name = |i: usize| {
        let (pixel, channel) = (
            i / shape.channels,
            if shape.channels == 1 {
                ""
            } else {
                ["_r", "_g", "_b"][i % 3]
            },
        );
        format!(
            "pixel_{}_{}{channel}",
            pixel / shape.width,
            pixel % shape.width
        )
    };
    (0..shape.values())
        .map(|i| Column::numeric(name(i)))
        .collect()
}

/// The columns are `file`, the pixels from 0 to 255, and `class`, which an image outside any
/// subfolder lacks. With no `like`, the images are grey unless one of them has colour.
pub fn read(root: &Path, spec: &DataSpec, like: Option<ImageShape>) -> Result<Table> {
    let (mut paths, mut skipped) = (Vec::new(), Vec::new());
    collect(root, 0, &mut paths, &mut skipped)?;
    if paths.is_empty() {
        return Err(no_images(root, &skipped));
    }
    let [height, width] = like
        .map(|like| [like.height, like.width])
        .or(spec.shape)
        .unwrap_or(DEFAULT_SIZE);
    let mut shape = ImageShape {
        height,
        width,
        channels: 1,
    };
    limits::check_table(paths.len(), shape.values())?;

    // As pictures, and then as cells.
    crate::memory::check_for::<[f32; 2]>(paths.len() * shape.values())?;
    let mut pictures = Vec::new();
    for path in &paths {
        crate::system::progress::tick(pictures.len(), paths.len())?;
        crate::memory::check_for::<[f32; 10]>(height * width)?;
        let picture = Picture::open(path, height, width)?;
        shape.channels = match like {
            Some(like) => like.channels,
            None if picture.has_colour() => 3,
            None => shape.channels,
        };
        limits::check_table(paths.len(), shape.values())?;
        pictures.push(picture);
    }

    if !spec.literal {
        Picture::settle_floats(&mut pictures);
    }

    let (mut names, mut classes) = (Vec::new(), Vec::<String>::new());
    crate::memory::check_for::<f32>(paths.len() * (shape.values() + 2))?;
    let mut cells = Vec::with_capacity(paths.len() * (shape.values() + 2));
    for (path, picture) in paths.iter().zip(pictures) {
        let relative = path
            .strip_prefix(root)
            .ok()
            .filter(|rest| rest != &Path::new(""))
            .unwrap_or(Path::new(path.file_name().unwrap_or_default()));
        cells.push(names.len() as f32);
        names.push(relative.to_string_lossy().into_owned());
        picture.append_to(&mut cells, shape.channels);
        let class = relative
            .parent()
            .and_then(|folder| folder.iter().next())
            .map(|name| name.to_string_lossy().into_owned());
        cells.push(class.map_or(f32::NAN, |class| {
            if classes.last() != Some(&class) {
                classes.push(class);
            }
            (classes.len() - 1) as f32
        }));
    }
    let file = Column {
        names_rows: true,
        ..Column::text("file", names)
    };
    let columns = [file]
        .into_iter()
        .chain(pixel_columns(shape))
        .chain([Column::text("class", classes)]);
    let mut table = Table::new(columns.collect(), cells).noting(match shape.channels {
        3 => message!("read-as-colour-images", height, width),
        _ => message!("read-as-grey-images", height, width),
    });
    table.image = Some(shape);
    table.dialect.is_pictures = true;
    if !skipped.is_empty() {
        table.notices.push(Notice::new(
            Code::Skipped,
            message!(
                "files-skipped",
                files = counted("files", skipped.len()),
                deepest_folder = DEEPEST_FOLDER
            ),
        ));
    }
    Ok(table)
}

fn no_images(root: &Path, others: &[PathBuf]) -> Error {
    let mut others = others.iter().filter(|path| path.is_file());
    // A text file beside pictures of another format is usually a description of them.
    let is_data = |path: &&PathBuf| {
        files::has_extension(path, super::EXTENSIONS) && !files::has_extension(path, &["txt"])
    };
    Error::new(match (others.clone().find(is_data), others.next()) {
        (Some(path), _) => message!(
            "only-data-files",
            path = path.strip_prefix(root).unwrap_or(path)
        ),
        (None, Some(path)) => message!("only-other-files", name = files::name_of(path)),
        (None, None) => message!("no-images"),
    })
}

/// Whether at least two subfolders hold images. Those of a saved run hold its figures instead.
pub fn has_class_folders(root: &Path) -> bool {
    let holds_images = |folder: &&PathBuf| {
        let mut images = Vec::new();
        folder.is_dir()
            && !folder.join("run.json").exists()
            && collect(folder, 1, &mut images, &mut Vec::new()).is_ok()
            && !images.is_empty()
    };
    let folders = files::entries(root).unwrap_or_default();
    !root.join("run.json").exists() && folders.iter().filter(holds_images).nth(1).is_some()
}

/// Refuses a folder whose subfolders are not classes, and names the folder to use instead.
pub fn check_class_folders(table: &Table) -> Result<()> {
    const PARTS: [&str; 7] = [
        "train",
        "training",
        "test",
        "testing",
        "val",
        "valid",
        "validation",
    ];
    let classes = table
        .columns
        .last()
        .and_then(|column| column.levels.as_deref())
        .unwrap_or_default();
    let is_part = |name: &String| PARTS.iter().any(|part| name.eq_ignore_ascii_case(part));
    if classes.len() < 2 {
        fail!("images-not-in-classes");
    }
    if classes.iter().all(is_part) {
        fail!("images-in-splits", names = names(classes));
    }
    Ok(())
}

fn collect(
    path: &Path,
    depth: usize,
    images: &mut Vec<PathBuf>,
    skipped: &mut Vec<PathBuf>,
) -> Result<()> {
    if is_image(path) {
        images.push(path.to_path_buf());
    } else if !path.is_dir() || depth == DEEPEST_FOLDER {
        skipped.push(path.to_path_buf());
    } else if !path.ends_with("__MACOSX") {
        for entry in files::entries(path)? {
            collect(&entry, depth + 1, images, skipped)?;
        }
    }
    Ok(())
}
