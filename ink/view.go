package ink

// View is a way of showing a line to the network.
type View string

// PenPath follows the pen, in the order of writing. It is the zero value.
const PenPath View = ""
