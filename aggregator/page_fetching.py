from aggregator.fetcher import MEGABYTE, Fetcher, Response
from aggregator.robots import check_robots

PAGE_SIZE_LIMIT = 10 * MEGABYTE


def fetch_page(fetcher: Fetcher, url: str) -> Response:
    """With no credentials, and only where robots.txt allows."""
    headers = {"Accept": "text/html, application/xhtml+xml, */*;q=0.1"}
    return fetcher.get(url, size_limit=PAGE_SIZE_LIMIT, headers=headers, permit=check_robots)
