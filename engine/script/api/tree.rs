//! `tree`: a maze of plain nodes, which scripts count from 1.

use mlua::{AnyUserData, Error, Lua, Result, Table, Value, ffi};

use super::arguments::Finite;
use super::{UserDataBuilder, WorldHandle};
use crate::maze::Tree;
use crate::solve::expected_steps_in_tree;

const MAX_NODE_COUNT: usize = 100_000;

pub fn bind_world(class: &mut UserDataBuilder<'_, WorldHandle>) {
    class.method("random_tree", |host, lua, _, (nodes, most): (Finite, Option<usize>)| {
        let nodes = nodes.within("the number of nodes", 1.0..=MAX_NODE_COUNT as f64)? as usize;
        host.meter.charge(20 * nodes)?;
        let tree = Tree::random(nodes, most.unwrap_or(nodes), &mut host.random());
        handle(lua, tree)
    });
    class.method("tree", |host, lua, _, lists: Table| {
        let not_a_tree =
            || Error::runtime("this is not a tree: a list of each node's neighbours, all joined, with no loop");
        let mut links = 0;
        let read = |list: Result<Vec<usize>>| {
            let list = list?;
            links += 1 + list.len();
            host.meter.charge(20 + 20 * list.len())?;
            (links <= 3 * MAX_NODE_COUNT)
                .then(|| list.iter().map(|node| node.wrapping_sub(1)).collect())
                .ok_or_else(not_a_tree)
        };
        handle(lua, Tree::new(lists.sequence_values().map(read).collect::<Result<_>>()?).ok_or_else(not_a_tree)?)
    });
}

pub fn bind(class: &mut UserDataBuilder<'_, Tree>) {
    class.field("nodes", |_, _, tree| Ok(tree.nodes()));
    class.method("neighbours", |host, _, tree, node: usize| {
        let neighbours = tree.neighbours(node.wrapping_sub(1));
        host.meter.charge(neighbours.len()).map(|()| counted_from_one(neighbours))
    });
    class.method("diameter", |host, _, tree, ()| {
        host.meter.charge(20 * tree.nodes()).map(|()| counted_from_one(tree.diameter()))
    });
    class.method("expected_steps", |host, _, tree, (from, to): (usize, usize)| {
        host.meter.charge(20 * tree.nodes())?;
        Ok(expected_steps_in_tree(tree, from.wrapping_sub(1), to.wrapping_sub(1)))
    });
}

/// The tree lives outside the VM, so ballast of its size stands for it before the mod's quota and the collector.
fn handle(lua: &Lua, tree: Tree) -> Result<AnyUserData> {
    // SAFETY: the call is protected and leaves one value, which nothing reads. A buffer would have to be zeroed.
    let ballast: Value = unsafe { lua.exec_raw((), |state| _ = ffi::lua_newuserdata(state, tree.bytes())) }?;
    let handle = lua.create_any_userdata(tree)?;
    handle.set_user_value(ballast).map(|()| handle)
}

fn counted_from_one(nodes: impl IntoIterator<Item = usize>) -> Vec<usize> {
    nodes.into_iter().map(|node| node + 1).collect()
}
