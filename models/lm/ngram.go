// Package lm holds what is known of text before any ink is seen: a character n-gram model of a
// language, and a writer's lexicon. Both work on the units of ctc.Units.
package lm

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// MaxOrder is the longest n-gram that a model can hold.
const MaxOrder = 8

const (
	magic       = "inkfitlm"
	stepsPerNat = 16
	unknownCost = 16.0 // nats
)

// Model is a backoff n-gram model, read in place from its file. Its n-grams form a tree, stored
// level by level from the empty one. After the magic, the file holds, little-endian:
//
//	uint32 characters, uint32 nodes
//	int32  [characters]  the code point of symbols 1 and up
//	uint8  [nodes]       each n-gram's last symbol
//	uint8  [nodes]       its cost, in 1/16 nat
//	int8   [nodes]       the cost of backing off from it
//	uint32 [nodes + 1]   its first child
type Model struct {
	alphabet                           map[rune]byte
	symbols, costs, backoffs, children []byte
}

// Context holds the nodes of the last 1, 2, ... characters, and 0 where there is none.
type Context [MaxOrder - 1]uint32

var errDamaged = errors.New("the language model is damaged")

// Parse checks a model's file, and keeps it.
func Parse(data []byte) (*Model, error) {
	data, found := bytes.CutPrefix(data, []byte(magic))
	if !found || len(data) < 8 {
		return nil, errDamaged
	}
	characters, nodes := int64(binary.LittleEndian.Uint32(data)), int64(binary.LittleEndian.Uint32(data[4:]))
	if data = data[8:]; characters > 255 || nodes == 0 || int64(len(data)) != 4*characters+7*nodes+4 {
		return nil, errDamaged
	}
	m := &Model{alphabet: map[rune]byte{}}
	for i := range characters {
		m.alphabet[rune(binary.LittleEndian.Uint32(data[4*i:]))] = byte(i + 1)
	}
	data = data[4*characters:]
	m.symbols, m.costs, m.backoffs, m.children = data[:nodes], data[nodes:2*nodes], data[2*nodes:3*nodes], data[3*nodes:]
	for node := range uint32(nodes) {
		if first, end := m.childrenOf(node); first > end || int64(end) > nodes {
			return nil, errDamaged
		}
	}
	return m, nil
}

func (m *Model) childrenOf(node uint32) (first, end uint32) {
	both := binary.LittleEndian.Uint64(m.children[4*node:])
	return uint32(both), uint32(both >> 32)
}

// Symbol is the model's code for a character, or 0 if its text never had it.
func (m *Model) Symbol(r rune) byte { return m.alphabet[r] }

// Next gives the log probability of a symbol after a context, and the context that follows.
func (m *Model) Next(context Context, symbol byte) (next Context, logProbability float64) {
	cost, found := 0, false
	for length := len(context); length >= 0; length-- {
		node := uint32(0)
		if length > 0 {
			if node = context[length-1]; node == 0 {
				continue
			}
		}
		first, end := m.childrenOf(node)
		i := bytes.IndexByte(m.symbols[first:end], symbol)
		if i >= 0 && length < len(next) {
			next[length] = first + uint32(i)
		}
		switch {
		case found:
		case i >= 0:
			cost, found = cost+int(m.costs[first+uint32(i)]), true
		default:
			cost += int(int8(m.backoffs[node]))
		}
	}
	if !found {
		return next, -unknownCost
	}
	return next, -float64(cost) / stepsPerNat
}
