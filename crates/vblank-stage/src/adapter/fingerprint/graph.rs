//! For each node of a graph, a hash of all that it can reach, in linear time.

use alloc::{vec, vec::Vec};
use std::hash::{DefaultHasher, Hash, Hasher};

pub(super) fn hash(content: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    content.hash(&mut hasher);
    hasher.finish()
}

/// A node's own hashes, one for each part of a fingerprint, and the nodes that it refers to.
pub(super) struct Node<const N: usize> {
    pub hashes: [u64; N],
    pub edges: Vec<usize>,
}

/// Neither the numbers of nodes nor the order of edges shows in the result. A part that is 0 in all
/// that a node reaches stays 0.
///
/// This is Tarjan's search for strongly connected components, with a stack of its own, since a
/// script can chain more calls than a thread's stack holds.
pub(super) fn reachable_hashes<const N: usize>(nodes: &[Node<N>]) -> Vec<[u64; N]> {
    const UNSEEN: usize = usize::MAX;
    let mut results: Vec<Option<[u64; N]>> = vec![None; nodes.len()];
    // For each node, the lowest place in `open` that it is known to reach.
    let mut lowest = vec![UNSEEN; nodes.len()];
    let mut open = Vec::new();
    for root in 0..nodes.len() {
        let mut path = Vec::new();
        let mut next = Some(root);
        loop {
            if let Some(node) = next.filter(|&node| lowest[node] == UNSEEN) {
                lowest[node] = open.len();
                path.push((node, open.len(), nodes[node].edges.iter().copied()));
                open.push(node);
            }
            let Some((node, place, edges)) = path.last_mut() else { break };
            next = edges.next();
            if next.is_some() {
                continue;
            }
            let (node, place) = (*node, *place);
            path.pop();
            let unfinished = nodes[node].edges.iter().filter(|&&to| results[to].is_none());
            lowest[node] = unfinished.map(|&to| lowest[to]).fold(place, usize::min);
            if lowest[node] == place {
                let members = open.split_off(place);
                let combined = combine(nodes, &members, &results);
                members.into_iter().for_each(|member| results[member] = Some(combined));
            }
        }
    }
    results.into_iter().flatten().collect()
}

/// The hashes of nodes that all reach one another, and of the finished ones that they refer to.
fn combine<const N: usize>(
    nodes: &[Node<N>],
    members: &[usize],
    results: &[Option<[u64; N]>],
) -> [u64; N] {
    let own = members.iter().map(|&member| nodes[member].hashes);
    let edges = members.iter().flat_map(|&member| &nodes[member].edges);
    let all = own.chain(edges.filter_map(|&to| results[to]));
    core::array::from_fn(|part| {
        let mut hashes: Vec<u64> =
            all.clone().map(|hashes| hashes[part]).filter(|&hash| hash != 0).collect();
        hashes.sort_unstable();
        hashes.dedup();
        match hashes[..] {
            [] => 0,
            [only] => only,
            _ => hash(hashes),
        }
    })
}
