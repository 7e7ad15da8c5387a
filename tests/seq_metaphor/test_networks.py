import math

import numpy as np
import pytest
import torch
from torch import nn

from seq_metaphor.baselines import networks
from seq_metaphor.geb.convolution import FusedConvolution, ReferenceConvolution
from seq_metaphor.geb.network import GEBNetwork
from seq_metaphor.tagging import recipes
from seq_metaphor.tagging.batches import Corpus
from seq_metaphor.tagging.bilstm import MirroredBiLSTM, PackedBiLSTM
from seq_metaphor.tagging.dropout import drop_half
from seq_metaphor.tagging.inputs import Shape
from seq_metaphor.tagging.steps import Stepper, weighted_loss

SHAPE = Shape(widths=(5, 12, 7), static=0, features=3)
NETWORKS = [GEBNetwork, *(getattr(networks, f"{n}Network") for n in ("Gao", "MIP", "SPV", "Wu"))]


@pytest.fixture(autouse=True)
def _seed():
    torch.manual_seed(0)


def mask_of(*lengths):
    return torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]


def close(found, expected):
    torch.testing.assert_close(found, expected, atol=1e-4, rtol=0)


@pytest.mark.parametrize("words", [1, 3, 11])
@pytest.mark.parametrize("channels", [1, 3])
def test_the_fused_convolution_matches_conv2d_and_so_do_its_gradients(channels, words):
    sizes = (channels, 16, (2, 3, 4, 5), 6)
    reference, fused = ReferenceConvolution(*sizes), FusedConvolution(*sizes)
    weights, biases = zip(*((each.weight, each.bias) for each in reference.layers), strict=True)
    fused.load_state_dict({"weight": fused.arranged(weights), "bias": torch.cat(biases)})
    inputs = [torch.randn(2, words, 16, requires_grad=n != 1) for n in range(channels)]
    learning, upstream = [x for x in inputs if x.requires_grad], torch.randn(2, words, 24)

    close(fused(inputs), reference(inputs))
    found = torch.autograd.grad(fused(inputs), [fused.weight, fused.bias, *learning], upstream)
    expected = torch.autograd.grad(reference(inputs), [*weights, *biases, *learning], upstream)
    close(found[0], fused.arranged(expected[:4]))
    close(found[1], torch.cat(expected[4:8]))
    close(found[2:], expected[8:])


def test_a_window_starts_at_its_word_and_is_padded_at_the_end():
    fused = FusedConvolution(1, 1, (2,), 1)
    fused.load_state_dict({"weight": torch.tensor([[1.0], [10.0]]), "bias": torch.zeros(1)})
    assert fused([torch.tensor([[[1.0], [2.0], [3.0]]])]).flatten().tolist() == [21, 32, 3]


def test_the_mirrored_bilstm_matches_packed_sequences():
    packed, mirrored = PackedBiLSTM(4, 3), MirroredBiLSTM(4, 3)
    mirrored.load_state_dict(
        {
            f"{'back' if 'reverse' in name else 'ahead'}.{name.removesuffix('_reverse')}": weight
            for name, weight in packed.lstm.state_dict().items()
        }
    )
    x, mask = torch.randn(3, 6, 4, requires_grad=True), mask_of(2, 6, 1)
    found, expected = mirrored(x, mask)[mask], packed(x, mask)[mask]
    close(found, expected)
    close(*(torch.autograd.grad(each.square().sum(), x) for each in (found, expected)))


@pytest.mark.parametrize("fast", [True, False])
@pytest.mark.parametrize("kind", NETWORKS)
def test_padding_never_changes_a_score(kind, fast):
    network, lengths = kind(SHAPE, fast=fast).eval(), (9, 1, 4)
    inputs = [10 * torch.randn(3, 9, width) for width in SHAPE.joined_widths]
    together = network(inputs, mask_of(*lengths))
    for row, length in enumerate(lengths):
        alone = network([x[row : row + 1, :length] for x in inputs], mask_of(length))
        close(together[row, :length], alone[0])


def test_only_narrower_channels_are_projected():
    def projected(**shape):
        return [isinstance(p, nn.Linear) for p in GEBNetwork(Shape(**shape), fast=True).projections]

    assert projected(widths=(300, 1024, 1024), static=0, features=0) == [True, False, False]
    assert projected(widths=(8, 7), static=1, features=2) == [True, False]


def test_a_state_attends_over_the_three_before_it_one_slice_at_a_time():
    states = torch.tensor([[[9.0, 9.0], [1.0, 0.0], [2.0, 3.0], [0.0, 6.0], [1.0, 0.0]]])
    context = networks.attend_to_earlier(states, mask_of(5), heads=2)[0]
    first_head = (math.e + 2 * math.e**2) / (math.e + math.e**2 + 1)
    close(context[[0, 1, 4]], torch.tensor([[0, 0], [9, 9], [first_head, 3]]))


def test_the_loss_weighs_a_metaphor_double_and_skips_unlabelled_words():
    logits = torch.tensor([[[0.5, 0.5], [0.2, 0.8], [0.9, 0.1]]]).log()
    loss = weighted_loss(logits, torch.tensor([[0, 1, -100]]), torch.tensor([1.0, 2.0]))
    assert loss.item() == pytest.approx(-(math.log(0.5) + 2 * math.log(0.8)) / 3)
    assert weighted_loss(logits, torch.full((1, 3), -100), torch.ones(2)).item() == 0


def test_dropout_keeps_half_at_double_the_size_in_every_column():
    dropped = drop_half(torch.ones(1, 4000, 24), mask_of(4000), training=True)
    assert dropped.unique().tolist() == [0, 2]
    np.testing.assert_allclose(dropped.mean(dim=1), 1, atol=0.08)


def test_the_reference_recipe_has_29_epochs_at_its_rate_and_9_at_half():
    shares = [recipes.MAO.rate_share(3 * n, steps_an_epoch=3) for n in range(recipes.MAO.epochs)]
    assert [recipes.MAO.learning_rate * share for share in shares] == [0.2] * 29 + [0.1] * 9


def corpus(lengths, device="cpu"):
    words = sum(lengths)
    matrices = [np.ones((words, width), np.float16) for width in SHAPE.joined_widths]
    return Corpus(matrices, lengths, np.arange(words) % 2, torch.device(device))


@pytest.mark.parametrize("few_shapes", [False, True])
def test_an_epoch_holds_each_word_once(few_shapes):
    lengths = [1, 0, 300, *range(2, 60)]
    random = np.random.default_rng(0)
    batches = corpus(lengths).training_batches(recipes.FAST, random, few_shapes=few_shapes)
    places = torch.cat([batch.flatten() for batch in batches])
    assert sorted(places[places >= 0].tolist()) == list(range(sum(lengths)))


@pytest.mark.parametrize("kind", NETWORKS)
def test_a_fast_step_never_reads_a_value_on_the_host(kind):
    # Tensors on the meta device have no values, so any wait for one raises.
    network, data = kind(SHAPE, fast=True).to("meta"), corpus([2, 3], "meta")
    [places] = data.training_batches(recipes.FAST, np.random.default_rng(0), few_shapes=True)
    Stepper(network, data, recipes.FAST).gradients(places)
    assert all(parameter.grad is not None for parameter in network.parameters())
