//! What the system would still give this process.

use std::path::{Path, PathBuf};

use crate::words::{Message, message};

/// Kept free for the screen, the threads' stacks and all that is too small to ask for.
const SPARE: usize = 48 << 20;
/// The allocator takes address space 64 MiB at a time, and twice that for a moment.
const SPARE_ADDRESSES: usize = 160 << 20;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Room {
    pub bytes: usize,
    pub bound: Bound,
}

/// Whichever leaves the least, with its size.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Bound {
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    Process(usize),
    Container(usize),
    Machine(usize),
}

impl Bound {
    pub fn name(self) -> Message {
        let size = crate::text::bytes;
        match self {
            Self::Process(most) => message!("bound-process", size = size(most)),
            Self::Container(most) => message!("bound-container", size = size(most)),
            Self::Machine(most) => message!("bound-machine", size = size(most)),
        }
    }
}

impl Room {
    pub const ANY: Self = Self {
        bytes: usize::MAX,
        bound: Bound::Machine(usize::MAX),
    };

    pub fn measure() -> Self {
        let groups = control_groups(&read("/proc/self/cgroup"), Path::new("/sys/fs/cgroup"));
        let all = process().into_iter().chain(groups).chain(machine());
        all.fold(Self::ANY, Self::or_less)
    }

    pub fn or_less(self, other: Self) -> Self {
        std::cmp::min_by_key(self, other, |room| room.bytes)
    }
}

/// As many of `wanted` threads as `ulimit -v` has room for. The allocator gives each an arena of
/// addresses, and on a large machine those alone would use them all up. With room for none,
/// later threads share an arena.
pub fn threads_within_limit(wanted: usize) -> usize {
    const ARENA: usize = 64 << 20;
    let most = process().into_iter().map(|room| room.bytes / (4 * ARENA));
    let most = most.min().unwrap_or(usize::MAX);
    if most == 0 {
        super::allocator::share_one_arena();
    }
    wanted.min(most).max(1)
}

/// Empty where the system has no such file.
fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(path).unwrap_or_default()
}

/// The number after `name`, in one of the kernel's tables.
fn field(table: &str, name: &str) -> Option<usize> {
    let mut words = table.split_whitespace().skip_while(|word| *word != name);
    words.nth(1)?.parse().ok()
}

/// `ulimit -v` and `ulimit -d`.
#[cfg(target_os = "linux")]
fn process() -> Vec<Room> {
    use rustix::process::{Resource, getrlimit};
    let room = |(resource, used)| {
        let most = usize::try_from(getrlimit(resource).current?).ok()?;
        let used = field(&read("/proc/self/status"), used)? << 10;
        Some(Room {
            bytes: most.saturating_sub(used + SPARE_ADDRESSES.min(most / 8)),
            bound: Bound::Process(most),
        })
    };
    let limits = [(Resource::As, "VmSize:"), (Resource::Data, "VmData:")];
    limits.into_iter().filter_map(room).collect()
}

#[cfg(not(target_os = "linux"))]
fn process() -> Vec<Room> {
    let _ = SPARE_ADDRESSES;
    Vec::new()
}

fn machine() -> Option<Room> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    // Other systems make room by compressing and by growing their swap.
    let free = match cfg!(target_os = "linux") {
        true => system.available_memory() + system.free_swap(),
        false => system.total_memory() + system.free_swap(),
    };
    let size = |bytes| usize::try_from(bytes).unwrap_or(usize::MAX);
    (system.total_memory() > 0).then(|| Room {
        bytes: size(free).saturating_sub(SPARE),
        bound: Bound::Machine(size(system.total_memory())),
    })
}

/// The files of a control group's limits and of its usage, and the prefix of its statistics.
type GroupFiles = (&'static [&'static str], &'static str, &'static str);

/// The limit of the process's control group, and of each above it. sysinfo reads only the topmost,
/// which misses those that Slurm and systemd set.
fn control_groups(membership: &str, root: &Path) -> Vec<Room> {
    const V1: GroupFiles = (
        &["memory.limit_in_bytes"],
        "memory.usage_in_bytes",
        "total_",
    );
    // Past `memory.high` the kernel does not end a process, but slows it almost to a halt.
    const V2: GroupFiles = (&["memory.max", "memory.high"], "memory.current", "");
    let mut rooms = Vec::new();
    for line in membership.lines() {
        let (root, names, group) = match Vec::from_iter(line.splitn(3, ':'))[..] {
            [_, "", group] => (root.to_path_buf(), V2, group),
            [_, kinds, group] if kinds.split(',').any(|kind| kind == "memory") => {
                (root.join("memory"), V1, group)
            }
            _ => continue,
        };
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        rooms.extend(groups.filter_map(|group| control_group(root.join(group), names)));
    }
    rooms
}

fn control_group(folder: PathBuf, (limits, usage, prefix): GroupFiles) -> Option<Room> {
    let number = |name: &str| read(folder.join(name)).trim().parse::<usize>().ok();
    // No limit is `max`, or in version 1 a number near 2⁶³.
    let most = limits.iter().filter_map(|limit| number(limit)).min();
    let most = most.filter(|&most| most < usize::MAX / 4)?;
    // Cached files count as used, but give way.
    let table = read(folder.join("memory.stat"));
    let cached = ["active_file", "inactive_file"]
        .map(|name| field(&table, &format!("{prefix}{name}")).unwrap_or(0));
    let used = number(usage)?.saturating_sub(cached.iter().sum());
    Some(Room {
        bytes: most.saturating_sub(used + SPARE.min(most / 8)),
        bound: Bound::Container(most),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const GIB: usize = 1 << 30;

    fn rooms(membership: &str, files: &[(&str, String)]) -> Vec<(usize, Bound)> {
        let root = tempfile::tempdir().unwrap();
        for (name, content) in files {
            let path = root.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, format!("{content}\n")).unwrap();
        }
        let rooms = control_groups(membership, root.path()).into_iter();
        rooms.map(|room| (room.bytes + SPARE, room.bound)).collect()
    }

    #[test]
    fn a_job_is_bound_by_the_group_above_its_step_and_cached_files_give_way() {
        let files = [
            ("job/step/memory.max", "max".to_string()),
            ("job/step/memory.current", GIB.to_string()),
            ("job/memory.max", (8 * GIB).to_string()),
            ("job/memory.current", (7 * GIB).to_string()),
            (
                "job/memory.stat",
                format!("anon 5\ninactive_file {GIB}\nactive_file {GIB}"),
            ),
        ];
        assert_eq!(
            rooms("0::/job/step\n", &files),
            [(3 * GIB, Bound::Container(8 * GIB))]
        );
    }

    #[test]
    fn the_lower_of_the_hard_and_the_throttling_limit_counts() {
        let size = |gib: usize| (gib * GIB).to_string();
        for (max, high, wanted) in [
            ("max".to_string(), size(2), 2),
            (size(8), size(2), 2),
            (size(4), "max".to_string(), 4),
        ] {
            let files = [
                ("unit/memory.max", max),
                ("unit/memory.high", high),
                ("unit/memory.current", size(1)),
            ];
            assert_eq!(
                rooms("0::/unit\n", &files),
                [((wanted - 1) * GIB, Bound::Container(wanted * GIB))]
            );
        }
    }

    #[test]
    fn a_container_of_version_1_sees_its_own_group_as_the_root() {
        let mut files = [
            ("memory/memory.limit_in_bytes", (4 * GIB).to_string()),
            ("memory/memory.usage_in_bytes", (3 * GIB).to_string()),
            (
                "memory/memory.stat",
                format!("inactive_file 0\ntotal_inactive_file {GIB}"),
            ),
        ];
        let membership = "5:cpu,cpuacct:/docker/a1\n4:memory:/docker/a1\n0::/\n";
        assert_eq!(
            rooms(membership, &files),
            [(2 * GIB, Bound::Container(4 * GIB))]
        );
        files[0].1 = "9223372036854771712".to_string();
        assert_eq!(rooms(membership, &files), []);
    }
}
