- id: tvmscript-check
  name: tvmscript check
  description: Check the TVMScript in Python files, notebooks and documents.
  entry: tvmscript check
  language: python
  types_or: [python, jupyter, markdown, rst]
  require_serial: true

- id: tvmscript-format
  name: tvmscript format
  description: Format the TVMScript in Python files, notebooks and documents.
  entry: tvmscript format
  language: python
  types_or: [python, jupyter, markdown, rst]
  require_serial: true
