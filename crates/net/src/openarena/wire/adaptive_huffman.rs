//! The adaptive Huffman code in which the `connect` datagram is compressed.

use super::BitWriter;

/// The leaf that stands for every byte that has not been seen yet.
const ESCAPE_NODE: usize = 0;
/// These bits select a node's children.
const LEFT: u32 = 0;
const RIGHT: u32 = 1;

#[derive(Clone, Copy, Default)]
struct Node {
    weight: u32,
    parent: Option<ParentLink>,
}

#[derive(Clone, Copy)]
struct ParentLink {
    node: usize,
    /// The bit that leads from the parent to the child.
    side: u32,
}

struct Tree {
    nodes: Vec<Node>,
    /// The nodes by falling weight, from the root to the escape node.
    ranking: Vec<usize>,
    leaf_by_byte: [Option<usize>; 256],
}

/// Appends the length of `plain` and its compressed bytes to `compressed`.
pub(crate) fn compress(plain: &[u8], compressed: &mut Vec<u8>) {
    compressed.extend((plain.len() as u16).to_be_bytes());
    let mut writer = BitWriter::new(compressed);
    let mut tree = Tree {
        nodes: vec![Node::default()],
        ranking: vec![ESCAPE_NODE],
        leaf_by_byte: [None; 256],
    };
    for &byte in plain {
        match tree.leaf_by_byte[usize::from(byte)] {
            Some(leaf) => {
                tree.write_code(leaf, &mut writer);
                tree.increment_weight(leaf);
            }
            None => {
                tree.write_code(ESCAPE_NODE, &mut writer);
                writer.raw_bits(byte.reverse_bits().into(), u8::BITS);
                tree.add_leaf(byte);
            }
        }
    }
}

impl Tree {
    /// Writes the path from the root to `node`.
    fn write_code(&self, node: usize, writer: &mut BitWriter<'_>) {
        if let Some(parent) = self.nodes[node].parent {
            self.write_code(parent.node, writer);
            writer.raw_bits(parent.side, 1);
        }
    }

    /// Replaces the escape node with a branch that holds it and a new leaf.
    fn add_leaf(&mut self, byte: u8) {
        let branch = self.nodes.len();
        let leaf = branch + 1;
        let branch_parent = self.nodes[ESCAPE_NODE].parent;
        self.nodes[ESCAPE_NODE].parent = Some(ParentLink {
            node: branch,
            side: LEFT,
        });
        self.nodes.push(Node {
            weight: 1,
            parent: branch_parent,
        });
        self.nodes.push(Node {
            weight: 1,
            parent: Some(ParentLink {
                node: branch,
                side: RIGHT,
            }),
        });
        self.ranking.pop();
        self.ranking.extend([branch, leaf, ESCAPE_NODE]);
        self.leaf_by_byte[usize::from(byte)] = Some(leaf);
        if let Some(parent) = branch_parent {
            self.increment_weight(parent.node);
        }
    }

    fn rank(&self, node: usize) -> usize {
        self.ranking
            .iter()
            .position(|&ranked| ranked == node)
            .unwrap_or(0)
    }

    /// Adds one to the weight of `node` and its ancestors, and keeps the ranking in order.
    fn increment_weight(&mut self, node: usize) {
        self.swap_with_block_leader(node);
        self.nodes[node].weight += 1;
        if let Some(parent) = self.nodes[node].parent {
            self.increment_weight(parent.node);
            let rank = self.rank(node);
            if self.ranking.get(rank + 1) == Some(&parent.node) {
                self.ranking.swap(rank, rank + 1);
            }
        }
    }

    /// Swaps `node` with the highest-ranked node of the same weight. The two also change places in
    /// the tree, unless that node is its parent.
    fn swap_with_block_leader(&mut self, node: usize) {
        let rank = self.rank(node);
        let Node { weight, parent } = self.nodes[node];
        let higher_ranked = self.ranking[..rank].iter().rev();
        let leader_rank = rank
            - higher_ranked
                .take_while(|&&other| self.nodes[other].weight == weight)
                .count();
        let leader = self.ranking[leader_rank];
        self.ranking.swap(rank, leader_rank);
        if parent.is_some_and(|parent| parent.node != leader) {
            self.nodes[node].parent = self.nodes[leader].parent;
            self.nodes[leader].parent = parent;
        }
    }
}

#[cfg(test)]
mod tests {
    fn compressed(plain: &str) -> Vec<u8> {
        let mut bytes = Vec::new();
        super::compress(plain.as_bytes(), &mut bytes);
        bytes
    }

    #[test]
    fn known_texts_compress_to_known_bytes() {
        assert_eq!(compressed("a"), b"\x00\x01\x86\x00");
        assert_eq!(compressed("aab"), b"\x00\x03\x86\x19\x01");
        assert_eq!(
            compressed("abracadabra"),
            b"\x00\x0b\x86\x8c\x70\x12\x63\x63\x62\x03"
        );
    }
}
