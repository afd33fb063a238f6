from fastapi import APIRouter

lesson_routes = APIRouter()
