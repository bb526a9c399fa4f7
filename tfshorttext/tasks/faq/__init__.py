"""Which stored question a message asks: retrieval, then reranking."""
