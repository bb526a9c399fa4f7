site_name: tfshorttext
site_dir: build/site
strict: true
theme:
  name: readthedocs
  highlightjs: false
extra_css: [manual.css]
hooks: [scripts/manual_hooks.py]
validation:
  omitted_files: warn
  anchors: warn
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            heading_level: 3
            show_root_heading: true
            show_root_full_path: false
            show_source: false
            show_bases: false
nav:
  - index.md
  - Start:
      - install.md
      - tutorial.md
      - tutorial.zh.md
      - data.md
      - training.md
  - Tasks:
      - intents.md
      - several-labels.md
      - slots.md
      - pairs.md
      - faq.md
  - Improving a model:
      - evaluation.md
      - improving.md
      - encoders.md
      - distillation.md
      - hardware.md
  - Production:
      - exports.md
      - serving.md
      - versions.md
  - Figures:
      - accuracy.md
      - speed.md
      - datasets.md
  - Papers:
      - papers/README.md
      - papers/lbma.md
      - papers/ab-cnn-bigru-att.md
      - papers/att-bilstm-cnn.md
      - papers/attention-multi-feature.md
      - papers/bert-bigru-mha.md
  - Reference:
      - api.md
      - layers.md
      - adding-a-model.md
      - contributing.md
