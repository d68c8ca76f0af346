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


def rule(g, lr, momentum, theta, v):
    v = momentum * v + g
    theta = theta - lr * v
    return [theta, v]


def step(state, lr, t):
    g = torch.autograd.functional.jacobian(objective, state[0])
    theta = state[0]
    return [value.expand(len(NAMES)).clone() for value in rule(g, torch.tensor(float(lr)), torch.tensor(float(momentum)), theta, *state[1:])]


lr = 0.002
momentum = 0.9
# The parameters, and then each value that the rule remembers.
state = [theta.detach()] + [torch.zeros(len(NAMES)) for _ in range(1)]

for t in range(1, STEPS + 1):
    for i in range(len(NAMES)):  # each parameter sees the new values of those before it
        for old, new in zip(state, step(state, lr, t)):
            old[i] = new[i]
theta = state[0]

print("PyTorch: ", dict(zip(NAMES, theta.tolist())))
print("Downhill:", dict(zip(NAMES, [-2.2383399347734567, 3.3838180092824244])))
print("Cost:", objective(theta).item())
