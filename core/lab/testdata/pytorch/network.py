"""A run from Downhill, repeated in PyTorch."""

import torch

torch.set_default_dtype(torch.float64)

NAMES = ["b1", "w1", "w2", "b2", "w3", "w4", "b3", "w5", "w6", "c", "v1", "v2", "v3"]
STEPS = 12
theta = torch.tensor([-0.1713371428571428, -0.02440929765980368, 0.037361990944634355, -0.4427657142857143, -0.02440929765980368, -0.21171794868626131, 0.2143771428571429, -0.02440929765980368, 0.16190196076008218, -0.6899335716816027, -0.3435234101678274, -0.1414508159514583, 0.06062177826491072], requires_grad=True)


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
TRAINING = list(range(len(DATA)))
# The rows of each step, as Downhill drew them.
BATCHES = read("""
3 4 1
4 1 3
4 1 1
0 5 6
2 6 2
6 1 3
0 0 0
0 6 1
4 6 3
6 2 1
3 5 0
2 3 1
""", int)
rows = TRAINING


# Descent moves in scaled coordinates. These turn a point into the model's parameters.
SHIFT = torch.tensor([0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.5714285714285714, 0.0, 0.0, 0.0])
SCALE = torch.tensor([
    [1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0],
    [-3.5663225458052237, 0.0024580797381485394, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0],
    [-2.2941573387056176, 0.0, 0.8029550685469662, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0],
    [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0],
    [0.0, 0.0, 0.0, -3.5663225458052237, 0.0024580797381485394, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0],
    [0.0, 0.0, 0.0, -2.2941573387056176, 0.0, 0.8029550685469662, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0],
    [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0],
    [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, -3.5663225458052237, 0.0024580797381485394, 0.0, 0.0, 0.0, 0.0, 0.0],
    [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, -2.2941573387056176, 0.0, 0.8029550685469662, 0.0, 0.0, 0.0, 0.0],
    [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.4948716593053935, 0.0, 0.0, 0.0],
    [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.4948716593053935, 0.0, 0.0],
    [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.4948716593053935, 0.0],
    [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.4948716593053935],
])


def parameters(point):
    return point @ SCALE + SHIFT


def loss(yhat, y):
    return (yhat - y)**2.0 / 2.0


def model(b1, w1, w2, b2, w3, w4, b3, w5, w6, c, v1, v2, v3, size, _612727272222225c):
    h1 = torch.tanh(b1 + w1 * size + w2 * _612727272222225c)
    h2 = torch.tanh(b2 + w3 * size + w4 * _612727272222225c)
    h3 = torch.tanh(b3 + w5 * size + w6 * _612727272222225c)
    return c + v1 * h1 + v2 * h2 + v3 * h3


def objective(point):
    params, batch = parameters(point), DATA[rows].T
    cost = loss(model(*params, *batch[:-1]), batch[-1]).mean()
    return cost


lr = 0.25
beta1 = 0.9
beta2 = 0.999
epsilon = 1e-08
optimizer = torch.optim.Adam([theta], lr, betas=(beta1, beta2), eps=epsilon)

for t in range(1, STEPS + 1):
    rows = BATCHES[t - 1]
    optimizer.zero_grad()
    objective(theta).backward()
    optimizer.step()
rows = TRAINING

print("PyTorch: ", dict(zip(NAMES, parameters(theta).tolist())))
print("Downhill:", dict(zip(NAMES, [0.4525647059521092, 0.000880987248206144, -0.8345684942264174, 4.817302750505214, -0.0010464779495320143, -1.4132573651681806, -4.1186204740638725, 0.000852196927628118, 1.2572172213710697, 0.48753759391329193, 0.01589945597163857, -0.2578557618539762, 0.201758662551933])))
print("Cost:", objective(theta).item())
