from fastapi import APIRouter

puzzle_routes = APIRouter()
