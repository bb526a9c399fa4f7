"""Whether pair and FAQ models tell a paraphrase from a text that only looks like one."""
