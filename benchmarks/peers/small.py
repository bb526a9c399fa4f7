"""TextCNN and BiLSTM-attention in PyTorch, at our sizes, padded to a fixed length as is usual."""

import os
import time
from collections import Counter

import torch
from torch import nn

from timing import Result, Work, accuracy, serve

SIZE, LENGTH = 128, 32


class TextCNN(nn.Module):
    width = 3 * SIZE

    def __init__(self) -> None:
        super().__init__()
        self.convolutions = nn.ModuleList(nn.Conv1d(SIZE, SIZE, width) for width in (3, 4, 5))

    def forward(self, vectors: torch.Tensor) -> torch.Tensor:
        return torch.cat([c(vectors.mT).relu().amax(2) for c in self.convolutions], 1)


class BiLSTMAttention(nn.Module):
    width = 2 * SIZE

    def __init__(self) -> None:
        super().__init__()
        self.lstm = nn.LSTM(SIZE, SIZE, batch_first=True, bidirectional=True)
        self.score = nn.Sequential(nn.Linear(self.width, SIZE), nn.Tanh(), nn.Linear(SIZE, 1))

    def forward(self, vectors: torch.Tensor) -> torch.Tensor:
        states = self.lstm(vectors)[0]
        return (self.score(states).softmax(1) * states).sum(1)


def train(work: Work, body: TextCNN | BiLSTMAttention) -> Result:
    torch.manual_seed(0)
    (texts, gold), settings = work["train"].values(), work["settings"]
    labels = sorted(set(gold))
    ids = {char: index + 2 for index, char in enumerate(Counter("".join(texts)))}

    def encode(rows: list[str]) -> torch.Tensor:
        return torch.tensor(
            [([ids.get(c, 1) for c in row] + [0] * LENGTH)[:LENGTH] for row in rows]
        )

    embedding = nn.Embedding(len(ids) + 2, SIZE)
    nn.init.uniform_(embedding.weight, -0.05, 0.05)
    model = nn.Sequential(embedding, body, nn.Dropout(0.2), nn.Linear(body.width, len(labels)))
    inputs, targets = encode(texts), torch.tensor([labels.index(label) for label in gold])
    batches = torch.randperm(len(texts)).split(settings["batch_size"])
    optimizer = torch.optim.Adam(model.parameters(), settings["learning_rate"], fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, len(batches))
    started = time.perf_counter()
    for rows in batches:
        nn.functional.cross_entropy(model(inputs[rows]), targets[rows]).backward()
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    speed = len(texts) / (time.perf_counter() - started)
    with torch.inference_mode():
        best = torch.cat(
            [model.eval()(c).argmax(1) for c in encode(work["test"]["texts"]).split(256)]
        )
    predicted = [labels[index] for index in best]
    return {"examples_per_second": speed, "accuracy": accuracy(predicted, work["test"]["labels"])}


if __name__ == "__main__":
    torch.set_num_threads(len(os.sched_getaffinity(0)))
    serve(
        {"textcnn": lambda w: train(w, TextCNN()), "bilstm": lambda w: train(w, BiLSTMAttention())}
    )
