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


def rule(lr, newton, theta):
    theta = theta - lr * newton
    return [theta]


def step(state, lr, t):
    g = torch.autograd.functional.jacobian(objective, state[0])
    newton = torch.linalg.solve(torch.autograd.functional.hessian(objective, state[0]), g)
    theta = state[0]
    return [value.expand(len(NAMES)).clone() for value in rule(torch.tensor(float(lr)), newton, theta, *state[1:])]


lr = 0.5
# The parameters, and then each value that the rule remembers.
state = [theta.detach()] + [torch.zeros(len(NAMES)) for _ in range(0)]

for t in range(1, STEPS + 1):
    state = step(state, lr, t)
theta = state[0]

print("PyTorch: ", dict(zip(NAMES, theta.tolist())))
print("Downhill:", dict(zip(NAMES, [-3.780036532716379, -3.2861876594211354])))
print("Cost:", objective(theta).item())
