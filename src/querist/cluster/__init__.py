"""The main job on a Ray cluster: shards of input in, a folder of shards out.

Ray is imported only when a run starts.
"""

from querist.cluster.connection import local_cluster
from querist.cluster.running import generate_shards

__all__ = ["generate_shards", "local_cluster"]
