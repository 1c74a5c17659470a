site_name: Lock Notes
markdown_extensions: [admonition]
plugins:
  - search
  - donimoes:
      style: delicious
      allow: [missing-solution]
