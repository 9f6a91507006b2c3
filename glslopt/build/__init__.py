"""Many shaders at once: variants, batches, projects, the cache and what a build writes."""
