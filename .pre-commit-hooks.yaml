- id: tvmscript-check
  name: tvmscript check
  description: Check the TVMScript in Python files, notebooks and documents.
  entry: tvmscript check --force-exclude
  language: python
  types_or: [python, jupyter, markdown, rst]
  require_serial: true

- id: tvmscript-format
  name: tvmscript format
  description: Format the TVMScript in Python files, notebooks and documents.
  entry: tvmscript format --force-exclude
  language: python
  types_or: [python, jupyter, markdown, rst]
  require_serial: true

# These two build nothing, and run the `tvmscript` that is on PATH.
- id: tvmscript-check-installed
  name: tvmscript check
  description: Check the TVMScript in Python files, notebooks and documents.
  entry: tvmscript check --force-exclude
  language: system
  types_or: [python, jupyter, markdown, rst]
  require_serial: true

- id: tvmscript-format-installed
  name: tvmscript format
  description: Format the TVMScript in Python files, notebooks and documents.
  entry: tvmscript format --force-exclude
  language: system
  types_or: [python, jupyter, markdown, rst]
  require_serial: true
