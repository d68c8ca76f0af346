"""A run from Downhill, repeated in PyTorch."""

import torch

torch.set_default_dtype(torch.float64)

NAMES = ["theta0", "theta1", "theta2", "theta3"]
STEPS = 12
theta = torch.tensor([0.0, 0.0, 0.0, 0.0], requires_grad=True)


def read(text, kind):
    return [[kind(cell) for cell in line.split()] for line in text.strip().splitlines()]


COLUMNS = ["size", "y"]
DATA = torch.tensor(read("""
2104 1
1416 0
1534 1
852 0
1100 1
1900 0
1250 1
""", float))
TRAINING = list(range(len(DATA)))
rows = TRAINING


# Descent moves in scaled coordinates. These turn a point into the model's parameters.
SHIFT = torch.tensor([0.0, 0.0, 0.0, 0.0])
SCALE = torch.tensor([
    [1.0, 0.0, 0.0, 0.0],
    [-2.2213473315835524, 0.001531058617672791, 0.0, 0.0],
    [4.9343839675333685, -0.0068020259497309134, 2.344140490750118e-06, 0.0],
    [-10.96098065928891, 0.022664493289195266, -1.56214506719542e-05, 3.5890164993986933e-09],
])


def parameters(point):
    return point @ SCALE + SHIFT


def loss(yhat, y):
    r = torch.abs(yhat - y)
    return torch.where(r < 1.0, (yhat - y)**2.0 / 2.0, r - 1.0 / 2.0)


def model(theta0, theta1, theta2, theta3, size):
    return theta0 + theta1 * size + theta2 * size**2.0 + theta3 * size**3.0


def objective(point):
    params, batch = parameters(point), DATA[rows].T
    cost = loss(model(*params, *batch[:-1]), batch[-1]).mean()
    return cost


lr = 0.1
momentum = 0.9
optimizer = torch.optim.SGD([theta], lr, momentum=momentum, nesterov=momentum > 0)

for t in range(1, STEPS + 1):
    optimizer.zero_grad()
    objective(theta).backward()
    optimizer.step()

print("PyTorch: ", dict(zip(NAMES, parameters(theta).tolist())))
print("Downhill:", dict(zip(NAMES, [-2.960747823917256, 0.007414469369094973, -5.0903448206354845e-06, 1.153648491759749e-09])))
print("Cost:", objective(theta).item())
