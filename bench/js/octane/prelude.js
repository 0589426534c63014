// Comes before Octane. Node runs a file as a function, in which Octane's own declaration of this
// name would hide the precise clock.
var performance = globalThis.performance;
