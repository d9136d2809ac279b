"""Lists, renames and deletes tags. An article's own are set with its other state."""

from django.shortcuts import get_object_or_404
from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from api.v1.access import Request
from api.v1.articles import article_page
from api.v1.inputs import Body, Paging, TagName
from api.v1.shapes import ArticlePage
from reading import tags
from watching.watches import references

router = Router(tags=["Tags"])


class Tag(BaseModel):
    id: int
    name: str
    articles: int


class Tags(BaseModel):
    items: list[Tag]


class NewName(Body):
    name: TagName = Field(description="If another tag has it, this one is merged into that.")


@router.get("/tags", response=Tags)
def list_tags(request: Request) -> Tags:
    """All of them, by name."""
    rows = tags.counted_tags(request.auth).values_list("pk", "name", "count")  # type: ignore[misc]
    return Tags(items=[Tag(id=pk, name=name, articles=count) for pk, name, count in rows])


@router.get("/tags/{tag_id}/articles", response=ArticlePage)
def list_tagged(request: Request, tag_id: int, asked: Query[Paging]) -> ArticlePage:
    """Most recently tagged first."""
    tag = get_object_or_404(tags.tags_of(request.auth), pk=tag_id)
    return article_page(request.auth, tags.tagged_with(tag), "tagged_at", asked)


@router.patch("/tags/{tag_id}", response=Tag)
def rename_tag(request: Request, tag_id: int, body: NewName) -> Tag:
    tag = references.rename_tag(get_object_or_404(tags.tags_of(request.auth), pk=tag_id), body.name)
    return Tag(id=tag.pk, name=tag.name, articles=tags.tagged_with(tag).count())


@router.delete("/tags/{tag_id}", response={204: None})
def delete_tag(request: Request, tag_id: int) -> Status[None]:
    """Takes it off all its articles."""
    get_object_or_404(tags.tags_of(request.auth), pk=tag_id).delete()
    return Status(204, None)
