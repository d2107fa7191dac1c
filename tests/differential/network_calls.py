"""Arguments for the operators of neural networks, images, detection and gradients."""

from cases import FLOATS, generates, times, tuple_text

SPATIAL = {1: "W", 2: "HW", 3: "DHW"}


def spatial_rank(name):
    return next(int(letter) for letter in name if letter.isdigit())


def per_axis(b, rank, low, high):
    counts = b.usually(b.pick(0, rank, rank, 1), rank + 1, 2)
    values = [b.integer(low, high) for _ in range(max(counts, 1))]
    return tuple_text(values) if counts else values[0]


def layout(b, outer, inner, rank):
    """A usual, permuted, split or broken arrangement of the axes."""
    spatial = SPATIAL[rank]
    usual = outer + inner + spatial
    shuffled = "".join(b.random.sample(usual, len(usual)))
    chosen = b.pick(usual, usual, outer + spatial + inner, shuffled, f"{usual}2{inner.lower()}")
    return b.usually(chosen, usual[1:], "AB" + spatial, usual + "4z", usual + "c", usual + "X")


def laid_out(b, name, sizes):
    shape = []
    for letter in filter(str.isalpha, name):
        size = sizes.get(letter, 2)
        halved = letter.isupper() and letter.lower() in name
        shape.append(size if not halved else size // 2 if isinstance(size, int) else size)
    return b.tensor(shape)


def image(b, rank, keyword="layout", channels=None):
    name = layout(b, "N", "C", rank)
    sizes = {letter: b.dimension(6, 32) for letter in SPATIAL[rank]}
    sizes |= {"N": b.dimension(), "C": channels or times(b.dimension(), 2)}
    written = [] if name == "NC" + SPATIAL[rank] and b.boolean() else [f'{keyword}="{name}"']
    return laid_out(b, name, sizes), written


def window_options(b, rank):
    return b.options(
        strides=per_axis(b, rank, 1, 3),
        padding=per_axis(b, rank * b.integer(1, 2), 0, 3),
        dilation=per_axis(b, rank, 1, 2),
        out_layout=f'"{layout(b, "N", "C", rank)}"',
    )


@generates("""nn.conv1d nn.conv2d nn.conv3d nn.conv1d_transpose nn.conv2d_transpose
    nn.conv3d_transpose""")
def convolution(b, name):
    rank, transposed = spatial_rank(name), name.endswith("transpose")
    groups = b.pick(1, 1, 2, 4)
    inputs, outputs = times(b.dimension(), 2), times(b.dimension(), 2)
    data, options = image(b, rank, "data_layout", times(inputs, groups))
    kernel_layout = layout(b, *("IO" if transposed else "OI"), rank)
    sizes = {letter: b.dimension(1, 3) for letter in SPATIAL[rank]}
    sizes["I"] = times(inputs, groups) if transposed else inputs
    sizes["O"] = outputs if transposed else times(outputs, groups)
    options += [f"groups={b.usually(groups, 0, 3)}", f'kernel_layout="{kernel_layout}"']
    options += window_options(b, rank) + b.options(out_dtype=b.quoted(*FLOATS))
    if transposed:
        options += b.options(output_padding=per_axis(b, rank, 0, b.pick(0, 1)))
    return [data, laid_out(b, kernel_layout, sizes), *options]


@generates("""nn.max_pool1d nn.max_pool2d nn.max_pool3d nn.avg_pool1d nn.avg_pool2d nn.avg_pool3d
    grad.max_pool2d_backward grad.avg_pool2d_backward""")
def pooling(b, name):
    rank = spatial_rank(name)
    gradient = [b.tensor()] if name.startswith("grad") else []
    data, options = image(b, rank)
    options += b.options(
        pool_size=per_axis(b, rank, 1, 3), ceil_mode=b.boolean(), count_include_pad=b.boolean()
    )
    return [*gradient, data, *options, *window_options(b, rank)]


@generates("nn.adaptive_avg_pool1d nn.adaptive_avg_pool2d nn.adaptive_avg_pool3d")
def adaptive_pooling(b, name):
    rank = spatial_rank(name)
    data, options = image(b, rank)
    out_layout = f'"{layout(b, "N", "C", rank)}"'
    return [data, *options, *b.options(output_size=per_axis(b, rank, 1, 7), out_layout=out_layout)]


ACTIVATION_OPTIONS = {
    "nn.leakyrelu": {"alpha": 0.2},
    "nn.softplus": {"beta": 2, "threshold": 10.5},
    "nn.dropout": {"rate": 0.1},
}


@generates("""nn.relu nn.relu6 nn.gelu nn.gelu_tanh nn.selu nn.silu nn.leakyrelu nn.softplus
    nn.dropout nn.batch_flatten grad.no_grad grad.start_checkpoint grad.end_checkpoint""")
def activation(b, name):
    return [b.tensor(), *b.options(**ACTIVATION_OPTIONS.get(name, {}))]


@generates("nn.softmax nn.log_softmax nn.prelu")
def activation_along_axis(b, name):
    shape = b.shape(1)
    slope = [b.tensor(shape[1:2])] if name == "nn.prelu" else []
    return [b.tensor(shape), *slope, *b.options(axis=b.axis(len(shape)))]


@generates("nn.pad")
def pad(b, name):
    shape = b.shape()
    widths = [b.integer(0, 3) for _ in range(2 * len(shape))]
    return [b.tensor(shape), widths, *b.options(pad_mode='"reflect"', pad_value=b.pick(1, 0.5))]


@generates("nn.pixel_shuffle")
def pixel_shuffle(b, name):
    factor = b.integer(1, 3)
    shape = [*b.shape(0, 1), factor * factor * b.integer(1, 3), *b.shape(2, 2)]
    return [b.tensor(shape), b.usually(factor, 0, 4)]


def scaling_options(b):
    return b.options(epsilon=1e-3, center=b.boolean(), scale=b.boolean())


@generates("nn.batch_norm")
def batch_norm(b, name):
    shape = b.shape(2)
    axis = b.integer(-len(shape), len(shape) - 1)
    operands = [b.tensor(shape), *[b.tensor([shape[axis]]) for _ in range(4)]]
    options = scaling_options(b) + b.options(momentum=0.5, training=b.boolean())
    return [*operands, b.usually(axis, 4), *options]


@generates("nn.layer_norm nn.rms_norm")
def layer_norm(b, name):
    shape = b.shape(1)
    count = b.integer(1, len(shape))
    weights = [b.tensor(shape[-count:]) for _ in range(2 if name == "nn.layer_norm" else 1)]
    axes = -1 if count == 1 and b.boolean() else list(range(-count, 0))
    options = scaling_options(b) if name == "nn.layer_norm" else b.options(epsilon=1e-6)
    return [b.tensor(shape), *weights, b.usually(axes, b.axes(len(shape))), *options]


@generates("nn.group_norm nn.instance_norm")
def group_norm(b, name):
    channels = times(b.dimension(), 2)
    shape = [b.dimension(), channels, *b.shape(1, 2)]
    operands = [b.tensor(shape), b.tensor([channels]), b.tensor([channels])]
    groups = [b.pick(1, 2, 2, 3)] if name == "nn.group_norm" else []
    axes = b.usually(list(range(2, len(shape))), b.axes(len(shape)), 2)
    return [*operands, *groups, b.usually(1, 0, 7), axes, *scaling_options(b)]


@generates("nn.cross_entropy_with_logits")
def cross_entropy(b, name):
    shape = b.shape(1, 2)
    return [b.tensor(shape), b.tensor(shape)]


@generates("nn.nll_loss grad.nll_loss_backward")
def likelihood(b, name):
    shape = b.shape(1)
    classes = min(1, len(shape) - 1)
    operands = [b.tensor([])] if name.startswith("grad") else []
    operands += [b.tensor(shape), b.tensor(shape[:classes] + shape[classes + 1 :], "int64")]
    operands += [b.tensor([shape[classes]]) for _ in range(b.integer(0, 1))]
    reduction = b.usually(b.quoted("none", "none", "sum"), '"max"')
    return operands + b.options(reduction=reduction, ignore_index=1)


@generates("grad.take_backward")
def take_backward(b, name):
    return [b.tensor(), b.tensor(), b.tensor(dtype="int64"), *b.options(axis=0)]


@generates("nn.attention nn.attention_bias nn.attention_var_len")
def attention(b, name):
    batch, queries, keys, heads, width, value_width = b.shape(6, 6)
    query_heads = times(heads, b.pick(1, 1, 4))
    operands = [
        b.tensor([batch, queries, query_heads, width]),
        b.tensor([batch, keys, heads, width]),
        b.tensor([batch, keys, heads, value_width]),
    ]
    if name.endswith("var_len"):
        operands += [b.tensor(shape, "int32") for shape in ([3], [], [3], [])[: b.pick(2, 4)]]
    elif b.boolean():
        operands.append(b.tensor([b.pick(1, batch), b.pick(1, query_heads), queries, keys]))
    scale, window = b.pick(0.5, "T.float32(0.1)"), b.pick(4, "T.int64(4)")
    return operands + b.options(scale=scale, causal_mask='"TopLeft"', window_size=window)


@generates("image.resize2d image.resize3d")
def resize(b, name):
    rank = spatial_rank(name)
    data, options = image(b, rank)
    size = b.dimension() if b.chance(0.2) else b.shape_operand(b.shape(rank, rank))
    options += b.options(
        roi=b.pick(0.5, (0, 0.5) * rank),
        method='"cubic"',
        cubic_alpha=-0.5,
        cubic_exclude=1,
        out_dtype=b.quoted(*FLOATS),
    )
    return [data, size, *options]


@generates("image.grid_sample")
def grid_sample(b, name):
    rank = b.pick(2, 2, 3)
    data, options = image(b, rank)
    grid = b.tensor([b.dimension(), rank, *b.shape(rank, rank)])
    return [data, grid, *options, *b.options(method='"nearest"', align_corners=b.boolean())]


@generates("image.affine_grid")
def affine_grid(b, name):
    rank = b.pick(2, 2, 3)
    size = b.dimension() if b.chance(0.2) else b.shape_operand(b.shape(rank, rank))
    return [b.tensor([b.dimension(), rank, rank + 1]), size, *b.options(align_corners=False)]


@generates("vision.roi_align vision.roi_pool")
def regions(b, name):
    operands = [b.tensor(b.shape(4, 4)), b.tensor([b.dimension(), 5])]
    options = b.options(layout=b.usually(b.quoted("NCHW", "NCHW", "NHWC"), '"CHWN"'))
    if name.endswith("align"):
        options += b.options(sample_ratio=2, aligned=True, mode=b.usually('"max"', '"sum"'))
    return [*operands, per_axis(b, 2, 1, 7), b.pick(1, 0.25), *options]


@generates("vision.all_class_non_max_suppression")
def all_class_suppression(b, name):
    batch, boxes, classes = b.shape(3, 3)
    operands = [b.tensor([batch, boxes, 4]), b.tensor([batch, classes, boxes])]
    limits = [b.constant("int64"), b.constant("float32"), b.constant("float32")]
    return operands + limits + b.options(output_format='"tensorflow"')


@generates("vision.get_valid_counts vision.non_max_suppression")
def suppression(b, name):
    batch, boxes = b.shape(2, 2)
    data = b.tensor([batch, boxes, b.dimension(5, 7)])
    options = b.options(
        score_threshold=0.5, id_index=b.usually(-1, -2, 9), score_index=b.usually(0, -1, 9)
    )
    if name.endswith("counts"):
        return [data, *options]
    options += b.options(coord_start=1, return_indices=b.boolean(), soft_nms_sigma=0.5, top_k=3)
    return [data, b.tensor([batch], "int32"), b.tensor([batch, boxes], "int32"), *options]


@generates("vision.multibox_transform_loc")
def multibox(b, name):
    batch, classes, anchors = b.shape(3, 3)
    shapes = [batch, classes, anchors], [batch, times(anchors, 4)], [1, anchors, 4]
    variances = b.usually((0.1, 0.1, 0.2, 0.2), (1.0,))
    options = b.options(clip=True, threshold=0.1, variances=variances, apply_softmax=False)
    return [b.tensor(shape) for shape in shapes] + options
