"""Mask-aware, serialisable Keras layers. They use only `keras.ops`, so any backend runs them."""

from tfshorttext.layers import embedding_sum as embedding_sum
from tfshorttext.layers import learned_positions as learned_positions
from tfshorttext.layers.additive_attention import AdditiveAttention as AdditiveAttention
from tfshorttext.layers.apply_mask import ApplyMask as ApplyMask
from tfshorttext.layers.crf import CRF as CRF
from tfshorttext.layers.crf_loss import CRFLoss as CRFLoss
from tfshorttext.layers.dot_product_cnn import DotProductCNN as DotProductCNN
from tfshorttext.layers.k_max_pooling import KMaxPooling as KMaxPooling
from tfshorttext.layers.masked_conv1d import MaskedConv1D as MaskedConv1D
from tfshorttext.layers.masked_max_pooling import MaskedMaxPooling as MaskedMaxPooling
from tfshorttext.layers.masked_mean_pooling import MaskedMeanPooling as MaskedMeanPooling
from tfshorttext.layers.mixed_pool import MixedPool as MixedPool
from tfshorttext.layers.peephole_lstm import PeepholeLSTM as PeepholeLSTM
from tfshorttext.layers.positional_encoding import PositionalEncoding as PositionalEncoding
from tfshorttext.layers.rbf_kernel_svm import RBFKernelSVM as RBFKernelSVM
from tfshorttext.layers.soft_alignment import SoftAlignment as SoftAlignment
from tfshorttext.layers.transformer_stack import TransformerStack as TransformerStack
