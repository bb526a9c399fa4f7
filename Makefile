PYTHON ?= python3
BIN := .venv/bin

.PHONY: install demo test lint docs notebooks

install: .venv/installed

.venv/installed: setup.cfg
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

demo: install
	$(BIN)/python scripts/train_lbma.py --out saved_models/lbma
	$(BIN)/tfshorttext predict saved_models/lbma \
		怎么把钱转入理财账户 如何往理财账户里转钱 \
		怎么把钱转入理财账户 信用卡丢了怎么挂失
	$(BIN)/tfshorttext faq --model fast --similarity-model saved_models/lbma --out saved_models/faq
	$(BIN)/tfshorttext predict saved_models/faq 我的银行卡丢了该怎么办 明天会下雨吗

test: install
	$(BIN)/pytest --numprocesses 2 --dist loadgroup

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy tfshorttext scripts benchmarks

docs: install
	$(BIN)/mkdocs build

# Executes copies. To refresh the committed outputs: NOTEBOOK_DATA=download make notebooks TO=--inplace
TO ?= --output-dir build/notebooks
notebooks: install
	PATH="$(CURDIR)/$(BIN):$$PATH" jupyter nbconvert --to notebook --execute $(TO) \
		--ExecutePreprocessor.record_timing=False notebooks/*.ipynb
