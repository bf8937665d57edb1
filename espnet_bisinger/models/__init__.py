"""Networks know tensors, not files. `bisinger` joins `encoder`, `decoder`, `denoiser`."""
