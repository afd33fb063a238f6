from fastapi import APIRouter

class_routes = APIRouter()
