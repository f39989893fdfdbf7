// Stand-ins for the two types of Unity that the package converts.
namespace UnityEngine
{
    public record struct Vector3(float x, float y, float z);

    public record struct Quaternion(float x, float y, float z, float w);
}
