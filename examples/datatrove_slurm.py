"""Convert a crawl with datatrove on a Slurm cluster. Run it on a login node.

    python examples/datatrove_slurm.py /data/crawl /data/pages --tasks 1000 --workers 200 \
        --partition cpu

Every node must see both folders, and the Python environment that is active when this runs.
"""

from datatrove.executor import SlurmPipelineExecutor
from datatrove_local import make_parser, steps

if __name__ == "__main__":
    parser = make_parser()
    parser.add_argument("--partition", required=True)
    parser.add_argument("--time", default="04:00:00", help="the limit for one task")
    args = parser.parse_args()
    SlurmPipelineExecutor(
        steps(args.crawl, args.output),
        tasks=args.tasks,
        workers=args.workers,
        logging_dir=f"{args.output}/logs",
        job_name="chowder",
        partition=args.partition,
        time=args.time,
        cpus_per_task=1,
        mem_per_cpu_gb=1,
    ).run()
