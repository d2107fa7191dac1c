"""Times tvmscript beside Ruff, ty and TVM. docs/performance.md has the method."""
