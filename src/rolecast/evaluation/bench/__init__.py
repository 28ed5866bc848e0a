"""Speed and memory beside a peer. Each side runs in a fresh process, and imports only what it needs."""
