from fastapi import APIRouter

print_routes = APIRouter()
