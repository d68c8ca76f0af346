"""A run from Downhill, repeated in PyTorch."""

import torch

torch.set_default_dtype(torch.float64)

NAMES = ["x", "y"]
STEPS = 25
theta = torch.tensor([-0.5, 1.5], requires_grad=True)


def formula(x, y):
    return (x**2.0 + y - 11.0)**2.0 + (x + y**2.0 - 7.0)**2.0


def objective(point):
    return formula(*point)


def schedule(lr, steps, t):
    return lr * (1.0 - t / steps / 2.0)


def rule(cost, g, gnorm, lr, momentum, t, theta, m, k):
    m = momentum * m + g / gnorm
    k = k + 1.0
    theta = theta - lr * m / torch.sqrt(k) - cost * 1e-06 * t
    return [theta, m, k]


def step(state, lr, t):
    g = torch.autograd.functional.jacobian(objective, state[0])
    cost = objective(state[0])
    gnorm = g.norm()
    theta = state[0]
    return [value.expand(len(NAMES)).clone() for value in rule(cost, g, gnorm, torch.tensor(float(lr)), torch.tensor(float(momentum)), torch.tensor(float(t)), theta, *state[1:])]


lr = 0.05
steps = 25
momentum = 0.9
# The parameters, and then each value that the rule remembers.
state = [theta.detach()] + [torch.zeros(len(NAMES)) for _ in range(2)]

for t in range(1, STEPS + 1):
    state = step(state, schedule(torch.tensor(float(lr)), torch.tensor(float(steps)), torch.tensor(float(t))).item(), t)
theta = state[0]

print("PyTorch: ", dict(zip(NAMES, theta.tolist())))
print("Downhill:", dict(zip(NAMES, [-1.12260301432962, 3.0222921372113185])))
print("Cost:", objective(theta).item())
