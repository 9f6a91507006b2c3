// options: {"entries": ["expose", "exposed"]}
// cannot run: it has no main
// expect: void expose(float stops)
// expect: exposure = exp2(stops)
// expect: float exposed(float value, float unused)
// forbid: unreached
#version 330
float exposure = 1.0;

void expose(float stops) { exposure = exp2(stops); }
float exposed(float value, float unused) { return value * exposure; }
float unreached() { return 2.0; }
