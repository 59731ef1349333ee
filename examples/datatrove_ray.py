"""Convert a crawl with datatrove on a running Ray cluster. It needs `datatrove[ray]`.

    python examples/datatrove_ray.py s3://bucket/crawl s3://bucket/pages --tasks 1000 --workers 200

Every node must see both folders, and have chowder and datatrove installed.
"""

import ray
from datatrove.executor import RayPipelineExecutor
from datatrove_local import make_parser, steps

if __name__ == "__main__":
    parser = make_parser()
    parser.add_argument("--address", default="auto", help="the cluster's")
    args = parser.parse_args()
    ray.init(address=args.address)
    RayPipelineExecutor(
        steps(args.crawl, args.output),
        tasks=args.tasks,
        workers=args.workers,
        logging_dir=f"{args.output}/logs",
        cpus_per_task=1,
        mem_per_cpu_gb=1,
    ).run()
