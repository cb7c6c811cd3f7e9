//! The adaptive Huffman code that the `connect` datagram is packed in.

use super::Writer;

/// The leaf that stands for every byte not seen yet.
const ESCAPE: usize = 0;

#[derive(Clone, Copy, Default)]
struct Node {
    weight: u32,
    /// With the side that this node hangs on: 0 left, 1 right.
    parent: Option<(usize, u32)>,
}

struct Tree {
    nodes: Vec<Node>,
    /// From the root to the escape.
    ranking: Vec<usize>,
    leaves: [Option<usize>; 256],
}

pub(crate) fn compress(plain: &[u8], packed: &mut Vec<u8>) {
    packed.extend((plain.len() as u16).to_be_bytes());
    let mut writer = Writer::new(packed);
    let mut tree = Tree { nodes: vec![Node::default()], ranking: vec![ESCAPE], leaves: [None; 256] };
    for &byte in plain {
        let leaf = tree.leaves[usize::from(byte)];
        tree.write_path(leaf.unwrap_or(ESCAPE), &mut writer);
        match leaf {
            Some(leaf) => tree.promote(leaf),
            None => {
                writer.raw(byte.reverse_bits().into(), 8);
                tree.admit(byte);
            }
        }
    }
}

impl Tree {
    fn write_path(&self, node: usize, writer: &mut Writer<'_>) {
        if let Some((parent, side)) = self.nodes[node].parent {
            self.write_path(parent, writer);
            writer.raw(side, 1);
        }
    }

    /// A branch takes the escape's place, and holds it and the new leaf.
    fn admit(&mut self, byte: u8) {
        let (branch, leaf) = (self.nodes.len(), self.nodes.len() + 1);
        let parent = self.nodes[ESCAPE].parent.replace((branch, 0));
        self.nodes.extend([parent, Some((branch, 1))].map(|parent| Node { weight: 1, parent }));
        self.ranking.pop();
        self.ranking.extend([branch, leaf, ESCAPE]);
        self.leaves[usize::from(byte)] = Some(leaf);
        if let Some((parent, _)) = parent {
            self.promote(parent);
        }
    }

    fn rank(&self, node: usize) -> usize {
        self.ranking.iter().position(|&ranked| ranked == node).unwrap_or(0)
    }

    fn promote(&mut self, node: usize) {
        let (rank, Node { weight, parent }) = (self.rank(node), self.nodes[node]);
        let equals = self.ranking[..rank].iter().rev().take_while(|&&other| self.nodes[other].weight == weight).count();
        let leader = self.ranking[rank - equals];
        self.ranking.swap(rank, rank - equals);
        if parent.is_some_and(|(parent, _)| parent != leader) {
            self.nodes[node].parent = std::mem::replace(&mut self.nodes[leader].parent, parent);
        }
        self.nodes[node].weight += 1;
        if let Some((parent, _)) = self.nodes[node].parent {
            self.promote(parent);
            let rank = self.rank(node);
            if self.ranking.get(rank + 1) == Some(&parent) {
                self.ranking.swap(rank, rank + 1);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn known_texts_pack_to_known_bytes() {
        let vectors: [(&str, &[u8]); 3] = [
            ("a", b"\x00\x01\x86\x00"),
            ("aab", b"\x00\x03\x86\x19\x01"),
            ("abracadabra", b"\x00\x0b\x86\x8c\x70\x12\x63\x63\x62\x03"),
        ];
        for (plain, expected) in vectors {
            let mut packed = Vec::new();
            super::compress(plain.as_bytes(), &mut packed);
            assert_eq!(packed, expected);
        }
    }
}
