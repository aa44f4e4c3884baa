package manifest

import (
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// outline knows where each field of a document stands, and how it is spelt.
type outline struct {
	start Place
	root  *yaml.Node
}

// surrogate is half of a character, as JSON may escape it and YAML may not.
var surrogate = regexp.MustCompile(`\\u[dD][89a-fA-F][0-9a-fA-F]{2}`)

func newOutline(start Place, source []byte) outline {
	var document yaml.Node
	if yaml.Unmarshal(surrogate.ReplaceAll(source, nil), &document) != nil || len(document.Content) == 0 {
		return outline{start, &yaml.Node{Line: 1}} // every field is then at the document's start
	}
	return outline{start, document.Content[0]}
}

func (o outline) below(path string) outline {
	_, o.root = o.find(path)
	return o
}

func (o outline) place(path string) Place {
	key, _ := o.find(path)
	return o.placeOf(key)
}

func (o outline) placeOf(node *yaml.Node) Place {
	return Place{o.start.File, o.start.Line + node.Line - 1}
}

// spelling is a scalar as it was typed.
func (o outline) spelling(path string) string {
	_, value := o.find(path)
	return value.Value
}

// find follows a path such as spec.packages[a].env[0].name as far as the document goes.
func (o outline) find(path string) (key, value *yaml.Node) {
	key, value = o.root, o.root
	for rest := "." + path; ; {
		// Keys may hold dots, so the longest that fits is taken.
		longest, parent := "", value
		for name, pair := range children(parent) {
			for _, step := range []string{"." + name, "[" + name + "]"} {
				after, fits := strings.CutPrefix(rest, step)
				if fits && len(step) > len(longest) && (after == "" || after[0] == '.' || after[0] == '[') {
					longest, key, value = step, pair[0], pair[1]
				}
			}
		}
		if longest == "" {
			return key, value
		}
		rest = rest[len(longest):]
	}
}

// children yields each name with its key and value. What "<<" merges in is found at the place of the merge.
func children(node *yaml.Node) iter.Seq2[string, [2]*yaml.Node] {
	resolve := func(n *yaml.Node) *yaml.Node {
		if n.Alias != nil {
			return n.Alias
		}
		return n
	}
	return func(yield func(string, [2]*yaml.Node) bool) {
		for i, child := range node.Content {
			switch {
			case node.Kind == yaml.SequenceNode:
				if !yield(strconv.Itoa(i), [2]*yaml.Node{child, resolve(child)}) {
					return
				}
			case i%2 == 0:
				if !yield(child.Value, [2]*yaml.Node{child, resolve(node.Content[i+1])}) {
					return
				}
			}
		}
	}
}

// repeatedKeys finds what kubectl would settle silently, in favour of the last.
func (o outline) repeatedKeys() (problems []Problem) {
	var visit func(node *yaml.Node)
	visit = func(node *yaml.Node) {
		first := map[string]*yaml.Node{}
		for i, child := range node.Content {
			if node.Kind != yaml.MappingNode || i%2 == 1 {
				visit(child)
			} else if earlier, repeated := first[child.Value]; repeated && child.Value != "<<" {
				message := fmt.Sprintf("key %q is also on line %d, which kubectl would drop; keep one", child.Value, o.placeOf(earlier).Line)
				problems = append(problems, Problem{Place: o.placeOf(child), Message: message})
			} else {
				first[child.Value] = child
			}
		}
	}
	visit(o.root)
	return problems
}
