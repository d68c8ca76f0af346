"""A run from Downhill, repeated in PyTorch."""

import torch

torch.set_default_dtype(torch.float64)

NAMES = ["theta0", "theta1", "theta2"]
STEPS = 12
theta = torch.tensor([1.0036666666666667, 0.4378854492520466, -0.2494438257849294], requires_grad=True)


def read(text, kind):
    return [[kind(cell) for cell in line.split()] for line in text.strip().splitlines()]


COLUMNS = ["size", "a'''\"\"\"\\", "y"]
DATA = torch.tensor(read("""
2104 3 1
1416 2 0
1534 4 1
852 1 0
1100 3 1
1900 2 0
1250 5 1
""", float))
# The other rows are held out.
TRAINING = read("0 1 3 4 5 6", int)[0]
# The rows of each step, as Downhill drew them.
BATCHES = read("""
4 5
0 6
1 3
1 4
0 6
5 3
0 3
5 6
4 1
4 6
5 1
3 0
""", int)
rows = TRAINING


# Descent moves in scaled coordinates. These turn a point into the model's parameters.
SHIFT = torch.tensor([0.0, 0.0, 0.0])
SCALE = torch.tensor([
    [1.0, 0.0, 0.0],
    [-3.2816801801807847, 0.002283702282658862, 0.0],
    [-2.138089935299395, 0.0, 0.8017837257372732],
])


def parameters(point):
    return point @ SCALE + SHIFT


def loss(logit, y):  # the sigmoid is taken here, where it cannot round to 0 or 1
    return torch.nn.functional.binary_cross_entropy_with_logits(logit, y, reduction="none")


def model(theta0, theta1, theta2, size, _612727272222225c):
    return theta0 + theta1 * size + theta2 * _612727272222225c


def objective(point):
    params, batch = parameters(point), DATA[rows].T
    cost = loss(model(*params, *batch[:-1]), batch[-1]).mean()
    weights = params[[1, 2]]
    cost = cost + 0.01 * weights.abs().sum() + 0.1 * (weights**2).sum() / 2
    return cost


lr = 0.05
momentum = 0.9
optimizer = torch.optim.SGD([theta], lr, momentum=momentum)

for t in range(1, STEPS + 1):
    rows = BATCHES[t - 1]
    optimizer.zero_grad()
    objective(theta).backward()
    optimizer.step()
rows = TRAINING

print("PyTorch: ", dict(zip(NAMES, parameters(theta).tolist())))
print("Downhill:", dict(zip(NAMES, [-2.404474603644297, 0.0007814213068047849, 0.6632076906202051])))
print("Cost:", objective(theta).item())
